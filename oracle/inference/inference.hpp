// What to launch a kernel with when its author has not said. A first guess follows from what each
// parameter is used for (dataflow.hpp). The search (search.cpp) then runs it, and changes the guess
// where the fault that it meets, or the code that does not run, points (changes.cpp).
#pragma once

#include <map>

#include "oracle/inference/dataflow.hpp"
#include "oracle/judgement.hpp"
#include "testcase/capabilities.hpp"
#include "testcase/case.hpp"

namespace clhunt::oracle::inference {

// What is put into a buffer, image, struct or floating argument.
enum class Filling : uint8_t {
  Varied,     // whole numbers from 1 to 13, which serve as indices, counts and divisors alike
  Fractions,  // floats between 0 and 1; integers as in Varied
  Ones,
  Zeros,
  Distinct,  // 0, 1, 2 and so on
  Sizes,     // integers are the guess's size; floats as in Varied
};

struct Guess {
  std::vector<size_t> global;
  std::vector<size_t> local;
  size_t size = 0;               // of the data along an axis; 0 for as large as the launch
  bool spreads_strides = false;  // each rank of a stride in elements is `size` times the last
  size_t image_scale = 1;
  std::map<size_t, int64_t> integers;  // by position; the others follow from their roles
  std::map<size_t, Filling> fillings;

  auto operator<=>(const Guess&) const = default;
};

// The kernel, and what the user gave.
struct Subject {
  const syntax::Tree& tree;
  syntax::DeclId kernel;
  const KernelRun& given;
  std::vector<const Argument*> arguments;  // by position; null where it is to be guessed
  const Capabilities& device;
  mutable std::optional<Dataflow> known_flow;

  // Made on first use, since a complete case never needs it.
  const Dataflow& flow() const {
    return known_flow ? *known_flow : known_flow.emplace(tree, kernel);
  }
  const syntax::Type& type_at(size_t position) const {
    return tree.type_of(tree[kernel].members[position]);
  }
  bool guesses_integer(size_t position) const;
  bool local_is_free() const;
};

// infer_launch.cpp. Keeps what `given` has.
Launch infer_launch(const syntax::Tree& tree, syntax::DeclId kernel, Launch given,
                    const Capabilities& device);

// group_shapes.cpp
size_t volume_of(const std::vector<size_t>& sizes);
// Likeliest first: groups that fit the kernel's local arrays or its sub-groups, the usual launch,
// and last those that are too large for the device.
std::vector<Launch> likely_launches(const Subject& subject);
// Groups whose sides are these constants, and common ones.
std::vector<Launch> launches_from(const Subject& subject, const std::set<int64_t>& constants);
// Leaves out the work-items and groups that the kernel cannot tell apart, where the case allows.
Guess without_twins(const Subject& subject, Guess guess);

// infer_argument.cpp. A buffer or local argument has room for at least `bytes`.
Argument infer_argument(const Subject& subject, const Guess& guess, size_t position, size_t bytes);

// integers.cpp
size_t size_of(const Guess& guess);
int64_t integer_for(const Subject& subject, const Guess& guess, size_t position);

// changes.cpp. The guesses to try next, likeliest first.
std::vector<Guess> changes_against(const Subject& subject, const Guess& guess, const Flaw& flaw);
std::vector<Guess> changes_towards(const Subject& subject, const Guess& guess,
                                   syntax::StmtId unreached);
Guess with_fractions(const Subject& subject, Guess guess);

// search.cpp
struct Trial {
  Guess guess;
  Judgement judgement;  // with buffers so large that the kernel does not overrun them
};
Trial search_launch(const Subject& subject);
// Whether the run has left out statements, and written and printed nothing.
bool is_idle(const Dataflow& flow, const Judgement& judgement);

// infer_case.cpp. `bytes` has a size for each argument, or is empty for room to spare.
KernelRun case_for(const Subject& subject, const Guess& guess, const std::vector<size_t>& bytes);

}  // namespace clhunt::oracle::inference

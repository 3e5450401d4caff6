#include "tests/planted/miscompiles.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <map>
#include <span>

#include "testcase/tokens.hpp"
#include "testcase/words.hpp"

namespace clhunt::planted {
namespace {

using testcase::Token;
using testcase::TokenKind;

// The tokens of a source, and the text to put between them.
class Patch {
 public:
  explicit Patch(std::string_view source) : source_(source), tokens_(testcase::tokenize(source)) {}

  size_t size() const { return tokens_.size(); }
  std::string_view text(size_t at) const { return at < size() ? tokens_[at].text : ""; }
  bool is(size_t at, TokenKind kind) const { return at < size() && tokens_[at].kind == kind; }

  // The first of these words from `at` on, outside any brackets that open there.
  size_t find(size_t at, std::initializer_list<std::string_view> words) const {
    for (int depth = 0; at < size(); ++at) {
      if (depth == 0 && std::ranges::count(words, text(at)) > 0) break;
      if (text(at).find_first_of("([{") == 0) ++depth;
      if (text(at).find_first_of(")]}") == 0) --depth;
    }
    return at;
  }

  void put_before(size_t at, const std::string& code) {
    if (at < size()) additions_[tokens_[at].offset] += ' ' + code + ' ';
  }

  std::string result() const {
    std::string patched(source_);
    for (auto it = additions_.rbegin(); it != additions_.rend(); ++it)
      patched.insert(it->first, it->second);
    return patched;
  }

 private:
  std::string_view source_;
  std::vector<Token> tokens_;
  std::map<size_t, std::string> additions_;
};

// Each miscompile looks at one token, and may change the code that starts there.

void spoil_call(Patch& patch, size_t at, std::string_view name, const std::string& when) {
  if (patch.text(at) != name || patch.text(at + 1) != "(") return;
  patch.put_before(at, "({ __auto_type r_ =");
  patch.put_before(patch.find(at + 2, {")"}) + 1, "; if (" + when + ") r_++; r_; })");
}

void rotate_by_constant(Patch& patch, size_t at) {
  if (patch.text(at) != "rotate") return;
  const size_t end = patch.find(at + 2, {")"});
  for (size_t token = patch.find(at + 2, {","}); token < end; ++token) {
    const bool is_cast = patch.text(token - 1) == "(" && patch.text(token + 1) == ")" &&
                         (patch.text(token + 2) == "(" || patch.text(token + 2) == "-" ||
                          patch.is(token + 2, TokenKind::Number));
    if (patch.is(token, TokenKind::Identifier) && !is_cast) return;
  }
  spoil_call(patch, at, "rotate", "OPTIMISED");
}

void rotate_of_vector(Patch& patch, size_t at) {
  spoil_call(patch, at, "rotate", "vec_step(r_) > 1");
}

void hadd_of_narrow(Patch& patch, size_t at) {
  spoil_call(patch, at, "hadd", "sizeof(r_) < 4 * vec_step(r_)");
}

void hadd_in_group(Patch& patch, size_t at) {
  spoil_call(patch, at, "hadd", "sizeof(r_) >= 4 * vec_step(r_) && get_local_size(0) > 1");
}

// for (...; i < BOUND; ...) ends when i is 5.
void cut_loop_short(Patch& patch, size_t at, TokenKind bound, const std::string& when) {
  if (patch.text(at) != "for") return;
  const size_t test = patch.find(at + 2, {";"}) + 1;
  if (patch.is(test, TokenKind::Identifier) && patch.text(test + 1) == "<" &&
      patch.is(test + 2, bound) && patch.text(test + 3) == ";")
    patch.put_before(test + 3, "&& !(" + when + " && " + std::string(patch.text(test)) + " == 5)");
}

void loop_to_constant(Patch& patch, size_t at) {
  cut_loop_short(patch, at, TokenKind::Number, "OPTIMISED");
}
void loop_to_variable(Patch& patch, size_t at) {
  cut_loop_short(patch, at, TokenKind::Identifier, "1");
}

void switch_default(Patch& patch, size_t at) {
  if (patch.text(at) == "default") patch.put_before(at + 2, "if (OPTIMISED) break;");
}

void switch_in_group(Patch& patch, size_t at) {
  if (patch.text(at) == "case" && patch.text(at + 1) == "1" && patch.text(at + 2) == ":")
    patch.put_before(at + 3, "if (get_local_size(0) > 1) break;");
}

// TYPE NAME(...) { ... return VALUE; } gives another value. Only for a short name, as the
// generator and the reducer give them: a fault of every function would spoil most rewrites too.
void spoil_helper(Patch& patch, size_t at, const std::string& type, const std::string& when) {
  if (patch.text(at) != type || !patch.is(at + 1, TokenKind::Identifier) ||
      patch.text(at + 2) != "(")
    return;
  if (patch.text(at + 1).size() > 2) return;
  const size_t body = patch.find(at + 3, {")"}) + 1;
  const size_t last = patch.find(body + 1, {"return", "}"});
  if (patch.text(body) != "{" || patch.text(last) != "return") return;
  patch.put_before(last + 1, when + " ^ (" + type + ")(");
  patch.put_before(patch.find(last, {";"}), ")");
}

void helper_inlined(Patch& patch, size_t at) { spoil_helper(patch, at, "int", "OPTIMISED"); }
void helper_called(Patch& patch, size_t at) { spoil_helper(patch, at, "uint", "1"); }

struct Miscompile {
  std::string_view name;
  void (*plant)(Patch&, size_t at);
};

constexpr auto kMiscompiles = std::to_array<Miscompile>({
    {"rotate_by_constant", rotate_by_constant},
    {"rotate_of_vector", rotate_of_vector},
    {"hadd_of_narrow", hadd_of_narrow},
    {"hadd_in_group", hadd_in_group},
    {"loop_to_constant", loop_to_constant},
    {"loop_to_variable", loop_to_variable},
    {"switch_default", switch_default},
    {"switch_in_group", switch_in_group},
    {"helper_inlined", helper_inlined},
    {"helper_called", helper_called},
});

std::string_view wanted_miscompiles() {
  const char* names = std::getenv("PLANTED_MISCOMPILES");
  return names != nullptr ? names : "";
}

bool is_on(std::string_view name) {
  const std::string_view wanted = wanted_miscompiles();
  return (wanted == "all" || std::ranges::count(testcase::split_words(wanted, ","), name) > 0) &&
         std::getenv(("PLANTED_NO_" + testcase::upper_case(name)).c_str()) == nullptr;
}

}  // namespace

std::string miscompiled(std::string_view source) {
  if (wanted_miscompiles().empty()) return std::string(source);
  Patch patch(source);
  for (const Miscompile& miscompile : kMiscompiles) {
    if (!is_on(miscompile.name)) continue;
    for (size_t at = 0; at < patch.size(); ++at) miscompile.plant(patch, at);
  }
  return patch.result();
}

std::string options_for_miscompiled(std::string_view options) {
  if (wanted_miscompiles().empty()) return std::string(options);
  const bool is_optimised = options.find("-cl-opt-disable") == std::string_view::npos;
  return std::string(options) +
         (is_optimised ? " -cl-opt-disable -DOPTIMISED=1" : " -DOPTIMISED=0");
}

}  // namespace clhunt::planted

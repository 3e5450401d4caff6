// The state of a kernel while it is written: what is in scope, and what is known about the control
// flow at the point where the next statement goes.
#pragma once

#include <deque>
#include <functional>
#include <map>
#include <set>
#include <string>

#include "generator/kernel/plan.hpp"
#include "generator/kernel/tree.hpp"

namespace clhunt::generator {

enum class Space : uint8_t { Private, Local, Global, Constant, Generic };

// Something that expressions may read: a variable, what a pointer points to, or the part of a
// buffer that this work-item may touch. Its range holds at every point of its life.
struct Variable {
  Expr place;
  Type type;
  bool writable = true;
  bool uniform = false;  // never for one that is writable
  Space space = Space::Private;
  bool is_volatile = false;
  // Whether its value must be folded into an outer variable when it goes out of scope.
  bool unobserved = true;
  // An accumulator only ever has values added to it, which may still total this much.
  std::optional<Wide> headroom;
};

// A kernel parameter that points to memory, or a local array.
struct Buffer {
  std::string name;
  NumericType type;
  int count = 1;
  Range range;
  Space space = Space::Global;
  std::string pointer;  // its type as a parameter: "global const int*"
  bool read_only = false;
  bool is_volatile = false;
};

// Where a jump may go.
struct Target {
  std::string statement;
  bool whole_group = false;  // it may skip a barrier, so all items must take it or none
};

struct Control {
  bool converged = true;       // every item of the group gets here, or none
  bool dead = false;           // no item gets here
  bool holds_group = false;    // an enclosing construct still needs every item
  bool may_return = true;      // false where a return would skip something that must happen
  bool repeats = false;        // in a loop or a helper
  bool uniform_only = false;   // the expression being made must be uniform
  bool literals_only = false;  // its leaves are literals
  // Being updated, and so not read: v ^= v + 1 would lose its value.
  const Variable* updated = nullptr;
  int trips = 1;  // the most times that one item gets here
  int depth = 0;
  int loop_depth = 0;
  std::optional<Target> break_to;
  std::optional<Target> continue_to;
  std::optional<Target> label;
};

// The function being written.
struct Frame {
  std::deque<Variable> variables;
  std::vector<Block> blocks = {{}};  // the innermost is last
  Control control;
  // What an early return hands back; in the kernel, the store that it may make first.
  std::optional<Expr> result;
  bool items_have_left = false;  // some may have returned while others go on
  // What a helper needs of the kernel's buffers and ids: parameter declarations by name.
  std::map<std::string, std::string> imports;
};

// A function of the kernel's own that can be called again.
struct Helper {
  std::string name;
  std::vector<Variable> parameters;
  Type result;
  std::map<std::string, std::string> imports;
  bool needs_group = false;
  int trips = 1;  // the most that it may be called
};

class Builder {
 public:
  explicit Builder(const Request& request)
      : random(request.seed), plan(draw_plan(request, random)) {
    control().converged = !plan.geometry.has_null_local;
  }

  Random random;
  const Plan plan;

  // What becomes the case.
  TranslationUnit program;
  Block prologue;  // of the kernel, after its ids
  std::vector<std::string> parameters;
  std::vector<Argument> arguments;
  std::set<Feature> used;
  std::set<std::string> requirements;

  // What later statements can share.
  std::vector<int> statement_weights = plan.weights;  // each falls as its feature is used
  std::deque<Buffer> inputs;
  std::vector<int> settings;  // the contents of the `cfg` buffer
  std::vector<Helper> helpers;
  std::deque<Frame> frames = {Frame{}};  // the kernel first
  size_t local_bytes = 0;
  size_t large_array_bytes = 0;
  int constant_objects = 0;
  int group_operations = 0;  // barriers and collectives so far

  Frame& frame() { return frames.back(); }
  Control& control() { return frame().control; }
  bool in_helper() const { return frames.size() > 1; }
  // Whether a barrier may stand here.
  bool converged() { return control().dead || (control().converged && !frame().items_have_left); }
  // Whether there is room for a statement with blocks of its own.
  bool can_nest() { return control().depth < kDeepestBlock && !is_full(); }
  bool is_full() const { return size_ >= plan.size; }
  // Whether the prototype is still short enough for a feature to add to it.
  bool can_add_parameter() const { return parameters.size() < kLongPrototype; }
  // The most trips that a loop may make here.
  int trips_left() { return plan.trip_limit / control().trips; }

  void use(Feature feature) { used.insert(feature); }
  // With this chance, and only if the plan has the feature; which then counts as used.
  bool uses(Feature feature, int percent = 100);

  // Adds the extension's pragma, and requires it of the device.
  void enable(std::string_view extension);

  // v0, v1 and so on.
  std::string fresh(const std::string& stem);
  void emit(Statement statement);
  void emit(Expr expr);
  Variable& add(Variable variable);
  // Makes a name of the kernel's reachable from the helpers being written.
  void import(const std::string& name, const std::string& declaration);

 private:
  static constexpr int kDeepestBlock = 5;
  static constexpr size_t kLongPrototype = 9;

  int size_ = 0;
  std::map<std::string, int> name_counts_;
};

// Restores the control state at the end of a C++ scope.
class SavedControl {
 public:
  explicit SavedControl(Builder& builder) : control_(builder.control()), saved_(control_) {}
  SavedControl(const SavedControl&) = delete;
  SavedControl& operator=(const SavedControl&) = delete;
  ~SavedControl() { control_ = std::move(saved_); }

 private:
  Control& control_;
  Control saved_;
};

}  // namespace clhunt::generator

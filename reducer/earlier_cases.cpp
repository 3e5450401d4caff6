#include "reducer/earlier_cases.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace clhunt::reducer {
namespace {

class SequenceSearch {
 public:
  SequenceSearch(const Case& input, const Predicate& still_fails, const Options& options)
      : still_fails_(still_fails), options_(options), result_{.steps = {input}} {}

  Reduction run() {
    drop_earlier_cases();
    for (size_t index = 0; index < result_.best().earlier.size(); ++index) shrink_earlier(index);
    shrink_last();
    result_.finished = !stopped();
    return std::move(result_);
  }

 private:
  bool stopped() const { return options_.should_stop && options_.should_stop(); }

  void adopt(Case test) {
    result_.steps.push_back(std::move(test));
    if (options_.on_best) options_.on_best(result_.best());
  }

  void drop_earlier_cases() {
    const auto count = [this] { return result_.best().earlier.size(); };
    for (size_t length = std::bit_floor(count()); length > 0; length /= 2) {
      for (size_t first = 0; first < count() && !stopped();) {
        Case shorter = result_.best();
        const auto begin = shorter.earlier.begin() + static_cast<ptrdiff_t>(first);
        shorter.earlier.erase(begin,
                              begin + static_cast<ptrdiff_t>(std::min(length, count() - first)));
        ++result_.queries;
        if (still_fails_(shorter)) {
          adopt(std::move(shorter));
        } else {
          first += length;
        }
      }
    }
  }

  // `whole_with` puts a version of the part back among the others.
  void shrink_part(const Case& part, const std::function<Case(const Case&)>& whole_with,
                   bool must_be_defined) {
    Options options = options_;
    options.must_be_defined = must_be_defined;
    options.batches.reset();
    options.on_best = [&](const Case& smaller) { adopt(whole_with(smaller)); };
    const auto still_fails = [&](const Case& candidate) {
      return still_fails_(whole_with(candidate));
    };
    result_.queries += reduce(part, still_fails, options).queries;
  }

  void shrink_earlier(size_t index) {
    const Case whole = result_.best();
    const auto whole_with = [&](const Case& part) {
      Case changed = whole;
      changed.earlier[index] = part;
      return changed;
    };
    shrink_part(whole.earlier[index], whole_with, /*must_be_defined=*/true);
  }

  void shrink_last() {
    Case last = result_.best();
    const std::vector<Case> earlier = std::exchange(last.earlier, {});
    const auto whole_with = [&](Case part) {
      part.earlier = earlier;
      return part;
    };
    shrink_part(last, whole_with, options_.must_be_defined);
  }

  const Predicate& still_fails_;
  const Options& options_;
  Reduction result_;
};

}  // namespace

Reduction reduce_with_earlier(const Case& input, const Predicate& still_fails,
                              const Options& options) {
  return SequenceSearch(input, still_fails, options).run();
}

}  // namespace clhunt::reducer

// From a flaw, or from a statement that does not run, to the guesses that might mend that.
#include <algorithm>

#include "oracle/inference/inference.hpp"

namespace clhunt::oracle::inference {
namespace {

using Values = std::vector<int64_t>;

constexpr int64_t kLargestSize = 4096;
constexpr size_t kLargestImageScale = 16;

class Changes {
 public:
  Changes(const Subject& subject, const Guess& guess) : subject_(subject), guess_(guess) {}

  std::vector<Guess> take() { return std::move(guesses_); }

  template <typename Edit>
  void add(const Edit& edit) {
    Guess changed = guess_;
    edit(changed);
    if (changed != guess_) guesses_.push_back(std::move(changed));
  }

  void launches(const std::vector<Launch>& launches) {
    for (const Launch& launch : launches) {
      add([&](Guess& guess) {
        guess.global = launch.global;
        guess.local = launch.local;
      });
    }
  }

  // Every parameter gets its likeliest value before any gets its next.
  template <typename ValuesFor>
  void integers(const Sources& sources, const ValuesFor& values_for) {
    std::multimap<size_t, std::pair<size_t, int64_t>> by_turn;
    for (const size_t position : sources.parameters) {
      if (!subject_.guesses_integer(position)) continue;
      const int64_t now = integer_for(subject_, guess_, position);
      size_t turn = 0;
      for (const int64_t value : values_for(now, subject_.flow().role(position))) {
        if (value != now && value >= 0) by_turn.insert({turn++, {position, value}});
      }
    }
    for (const auto& entry : by_turn) {
      add([&](Guess& guess) { guess.integers[entry.second.first] = entry.second.second; });
    }
  }

  void sizes(const Sources& sources, const Values& values) {
    const auto is_free = [this](size_t position) { return subject_.guesses_integer(position); };
    if (std::ranges::none_of(sources.parameters, is_free)) return;
    for (const int64_t value : values) {
      if (value > 0 && value <= kLargestSize)
        add([value](Guess& guess) { guess.size = static_cast<size_t>(value); });
    }
  }

  // All of the parameters at once, and then each by itself.
  void fillings(const Sources& sources, std::initializer_list<Filling> fillings) {
    std::vector<size_t> filled;
    std::ranges::copy_if(sources.parameters, std::back_inserter(filled), [this](size_t position) {
      return subject_.arguments[position] == nullptr && !subject_.guesses_integer(position);
    });
    for (const Filling filling : fillings) {
      add([&](Guess& guess) {
        for (const size_t position : filled) guess.fillings[position] = filling;
      });
    }
    for (const Filling filling : fillings) {
      for (const size_t position : filled)
        add([&](Guess& guess) { guess.fillings[position] = filling; });
    }
  }

  // For buffers that the user gave, and tables of a fixed size.
  void fewer_work_items() {
    if (!subject_.given.launch.global.empty()) return;
    for (size_t axis = 0; axis < guess_.global.size(); ++axis) {
      add([&](Guess& guess) {
        size_t& global = guess.global[axis];
        if (global > guess.local[axis]) {
          global = std::max<size_t>(global / guess.local[axis] / 2, 1) * guess.local[axis];
        } else if (subject_.local_is_free() && global > 1) {
          guess.local[axis] = global /= 2;
        }
      });
    }
  }

 private:
  const Subject& subject_;
  const Guess& guess_;
  std::vector<Guess> guesses_;
};

Values joined(Values first, const Values& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

Values largest_first(const std::set<int64_t>& constants) {
  return {constants.rbegin(), constants.rend()};
}

void add_race_changes(Changes& changes, const Sources& sources, const Flaw& flaw) {
  changes.add([](Guess& guess) { guess.spreads_strides = true; });
  changes.integers(sources, [](int64_t now, const Role& role) {
    if (now == 0) return Values{64, 1024, 1, 65536};
    return role.scales && !role.bounds ? Values{4 * now, 16 * now, 256 * now, 1, now / 2}
                                       : Values{4 * now, 1, now / 2, 16 * now, 2, 4, 0};
  });
  // Distinct indices would also hide a histogram that lacks its atomics.
  if (flaw.both_write) changes.fillings(sources, {Filling::Distinct});
  changes.fillings(sources, {Filling::Sizes, Filling::Ones});
}

void add_value_changes(Changes& changes, const Sources& sources, const Guess& guess) {
  const auto size = static_cast<int64_t>(size_of(guess));
  changes.fillings(sources, {Filling::Fractions, Filling::Ones});
  changes.integers(sources, [&](int64_t now, const Role& /*role*/) {
    return joined({1, 0, 2, now / 2, now == 0 ? size * size : 2 * now, 3, 4, now - 1,
                   now == 0 ? size : 16 * now},
                  largest_first(sources.constants));
  });
  changes.fillings(sources, {Filling::Zeros, Filling::Sizes});
  changes.sizes(sources, joined({size / 2, 2 * size, 4 * size}, largest_first(sources.constants)));
}

// Where one work-item reads what another writes, only strides and sizes can be at fault. A smaller
// radius, or a shift that wraps round the group, just keeps the work-items from meeting.
bool only_hides(const Subject& subject, const Guess& guess, const Guess& change, const Flaw& flaw) {
  if (change.size != guess.size) return size_of(change) < size_of(guess);
  return std::ranges::any_of(change.integers, [&](const auto& entry) {
    const auto [position, value] = entry;
    const Role& role = subject.flow().role(position);
    const int64_t now = integer_for(subject, guess, position);
    const bool is_selector = !role.in_address && !role.bounds;
    if (value == now || is_selector || (role.scales && !role.bounds)) return false;
    return value < now || (flaw.is_in_group && !role.bounds && !role.scales);
  });
}

}  // namespace

std::vector<Guess> changes_against(const Subject& subject, const Guess& guess, const Flaw& flaw) {
  const Dataflow& flow = subject.flow();
  Sources sources = flow.sources_on(flaw.line);
  sources.add(flow.sources_on(flaw.other_line));
  Sources guards;
  for (const syntax::StmtId statement : flow.statements_on(flaw.line))
    guards.add(flow.guards_of(statement, false));

  Changes changes(subject, guess);
  const bool is_race = flaw.problem == Problem::DataRace;
  // Tiles are indexed by local ids, and filled by the whole group.
  const bool may_be_tile = flaw.is_in_group || flaw.problem == Problem::Uninitialised ||
                           flaw.problem == Problem::OutOfBounds ||
                           flaw.problem == Problem::Imprecise || flaw.problem == Problem::StepLimit;
  if (is_race) changes.add([&](Guess& fewer) { fewer = without_twins(subject, fewer); });
  if (may_be_tile) changes.launches(likely_launches(subject));
  if (may_be_tile) changes.launches(launches_from(subject, sources.constants));
  if (flaw.overrun_argument) changes.fewer_work_items();
  if (flaw.problem == Problem::BadBuiltinCall || flaw.problem == Problem::UnspecifiedValue) {
    changes.add([](Guess& larger) {
      larger.image_scale = std::min(4 * larger.image_scale, kLargestImageScale);
    });
  }
  if (flaw.problem == Problem::Misaligned) {
    changes.integers(sources, [](int64_t now, const Role& /*role*/) {
      return Values{0, 4 * now, 16 * now, 128};
    });
  }
  for (const Sources* each : {&sources, &guards}) {
    is_race ? add_race_changes(changes, *each, flaw) : add_value_changes(changes, *each, guess);
  }
  if (!is_race) changes.fillings(sources, {Filling::Distinct});
  if (!is_race && !flaw.is_in_group) changes.fewer_work_items();
  changes.launches(launches_from(subject, flow.everything().constants));
  add_value_changes(changes, flow.everything(), guess);
  std::vector<Guess> guesses = changes.take();
  if (is_race && !flaw.both_write) {
    std::erase_if(guesses,
                  [&](const Guess& change) { return only_hides(subject, guess, change, flaw); });
  }
  return guesses;
}

std::vector<Guess> changes_towards(const Subject& subject, const Guess& guess,
                                   syntax::StmtId unreached) {
  const Sources guards = subject.flow().guards_of(unreached, true);
  const auto size = static_cast<int64_t>(size_of(guess));
  Values larger;
  Values near;
  for (const int64_t constant : largest_first(guards.constants)) {
    if (2 * constant > size) larger.push_back(2 * constant);
    near.insert(near.end(), {constant, constant + 1});
  }
  Changes changes(subject, guess);
  changes.sizes(guards, joined(larger, {4 * size, 16 * size, 64 * size}));
  changes.integers(guards, [&](int64_t now, const Role& /*role*/) {
    return joined(joined({size, 0, 1}, near), {4 * now});
  });
  changes.fillings(guards, {Filling::Zeros, Filling::Ones, Filling::Fractions, Filling::Sizes});
  if (guards.local_ids.any()) changes.launches(launches_from(subject, guards.constants));
  return changes.take();
}

Guess with_fractions(const Subject& subject, Guess guess) {
  for (size_t position = 0; position < subject.arguments.size(); ++position) {
    guess.fillings.try_emplace(position, Filling::Fractions);
  }
  return guess;
}

}  // namespace clhunt::oracle::inference

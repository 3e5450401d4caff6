// Functions by which the work-items of a sub-group see each other's values: shuffles, rotations and
// ballots, and Intel's forms of them. None of Khronos's needs to be reached by the whole sub-group.
#include <bit>

#include "oracle/builtins/stateful/bind.hpp"
#include "oracle/values/operators.hpp"

namespace clhunt::oracle::stateful {
namespace {

// Whose value a work-item gets, and which of that work-item's arguments.
struct Source {
  int64_t lane = 0;
  size_t argument = 0;
};

// `own` is the work-item's place in its sub-group, and `most` the size of a full one.
struct Request {
  int64_t own = 0;
  int64_t amount = 0;
  int64_t most = 0;
  int64_t cluster = 0;
};

struct Exchange {
  std::string_view name;
  size_t amount_argument;
  Source (*source)(const Request& request);
};

Source rotated(const Request& r) {
  const auto delta = static_cast<int32_t>(r.amount);
  const int64_t start = r.own - r.own % r.cluster;
  return {start + ((r.own + delta) % r.cluster + r.cluster) % r.cluster};
}

using R = const Request&;
constexpr auto kExchanges = std::to_array<Exchange>({
    {"sub_group_shuffle", 1, [](R r) { return Source{r.amount}; }},
    {"sub_group_non_uniform_broadcast", 1, [](R r) { return Source{r.amount}; }},
    {"sub_group_shuffle_xor", 1, [](R r) { return Source{r.own ^ r.amount}; }},
    {"sub_group_shuffle_up", 1, [](R r) { return Source{r.own - r.amount}; }},
    {"sub_group_shuffle_down", 1, [](R r) { return Source{r.own + r.amount}; }},
    {"sub_group_rotate", 1, rotated},
    {"sub_group_clustered_rotate", 1, rotated},
    {"intel_sub_group_shuffle", 1, [](R r) { return Source{r.amount}; }},
    {"intel_sub_group_shuffle_xor", 1, [](R r) { return Source{r.own ^ r.amount}; }},
    {"intel_sub_group_shuffle_down", 2,
     [](R r) {
       const int64_t lane = r.own + r.amount;
       return lane < r.most ? Source{lane, 0} : Source{lane - r.most, 1};
     }},
    {"intel_sub_group_shuffle_up", 2,
     [](R r) {
       const int64_t lane = r.own - r.amount;
       return lane >= 0 ? Source{lane, 1} : Source{lane + r.most, 0};
     }},
});

// `variant` is the row of kExchanges.
void exchange_values(const Instruction& in, std::span<WorkItem> items) {
  const Exchange& exchange = kExchanges.at(in.variant);
  const NumericType type = {in.type, in.width};
  std::vector<std::pair<WorkItem*, Value>> results;
  for (WorkItem& item : items) {
    if (!item.takes_part) continue;
    Value& result = results.emplace_back(&item, Value()).second;
    const Lane amount = item.read(in.site->arguments[exchange.amount_argument])[0];
    if (!amount.is_exact()) {
      result = Value(type, opaque(amount, in.line));
      continue;
    }
    const size_t most = item.machine->sub_group_layout.size;
    const size_t cluster =
        exchange.name == "sub_group_clustered_rotate" ? cluster_size(in, item, 2) : most;
    const Source source = exchange.source(
        {static_cast<int64_t>(item.sub_group_lane), static_cast<int64_t>(amount.bits),
         static_cast<int64_t>(most), static_cast<int64_t>(cluster)});
    if (source.lane < 0 || source.lane >= std::ssize(items)) {
      result = Value(type, Lane::unspecified(Cause::OutsideDomain, in.line));
    } else if (WorkItem& other = items[static_cast<size_t>(source.lane)]; other.takes_part) {
      result = other.read(in.site->arguments[source.argument]);
    } else {
      result = Value(type, Lane::unknown(Cause::SubGroupSize, in.line));
    }
  }
  for (const auto& [item, result] : results) item->write(in.result, result);
}

using Ballot = unsigned __int128;

Ballot lanes_below(size_t lane) { return lane >= 128 ? ~Ballot{0} : (Ballot{1} << lane) - 1; }

void write_ballot(const Instruction& in, WorkItem& item, Ballot ballot) {
  for (Register word = 0; word < 4; ++word) {
    item[in.result + word] = Lane::exact(static_cast<uint32_t>(ballot >> (32 * word)));
  }
}

void take_ballot(const Instruction& in, std::span<WorkItem> items) {
  if (opens_if_diverged(in, items)) return;
  Ballot ballot = 0;
  Lane worst = {};
  for (WorkItem& item : items) {
    const Lane holds = truth(Scalar::Int, argument(in, item, 0), item.context_at(in));
    worst = worse(worst, holds);
    if (holds.bits != 0)
      ballot |= lanes_below(item.sub_group_lane + 1) ^ lanes_below(item.sub_group_lane);
  }
  for (WorkItem& item : items) {
    write_ballot(in, item, ballot);
    if (!worst.is_exact()) std::fill_n(&item[in.result], in.width, worst);
  }
}

void elect(const Instruction& in, std::span<WorkItem> items) {
  if (opens_if_diverged(in, items)) return;
  for (WorkItem& item : items) item[in.result] = Lane::exact(item.sub_group_lane == 0 ? 1 : 0);
}

void broadcast_first(const Instruction& in, std::span<WorkItem> items) {
  if (opens_if_diverged(in, items)) return;
  const Value value = items.front().read(in.site->arguments[0]);
  for (WorkItem& item : items) item.write(in.result, value);
}

int count_of(Ballot ballot) {
  return std::popcount(static_cast<uint64_t>(ballot)) +
         std::popcount(static_cast<uint64_t>(ballot >> 64));
}

// `ballot` has only the bits of the sub-group's work-items. A negative answer is undefined.
struct BallotQuery {
  std::string_view name;
  int (*answer)(Ballot ballot, size_t lane);
};

constexpr auto kBallotQueries = std::to_array<BallotQuery>({
    {"sub_group_inverse_ballot",
     [](Ballot b, size_t lane) { return static_cast<int>(b >> lane & 1); }},
    {"sub_group_ballot_bit_count", [](Ballot b, size_t) { return count_of(b); }},
    {"sub_group_ballot_inclusive_scan",
     [](Ballot b, size_t lane) { return count_of(b & lanes_below(lane + 1)); }},
    {"sub_group_ballot_exclusive_scan",
     [](Ballot b, size_t lane) { return count_of(b & lanes_below(lane)); }},
    {"sub_group_ballot_find_lsb",
     [](Ballot b, size_t) { return b == 0 ? -1 : count_of((b & -b) - 1); }},
    {"sub_group_ballot_find_msb",
     [](Ballot b, size_t) {
       int top = -1;
       for (; b != 0; b >>= 1) ++top;
       return top;
     }},
});

// `variant` is the row of kBallotQueries.
const Instruction* query_ballot(const Instruction& in, WorkItem& item) {
  const Value words = item.read(in.site->arguments[0]);
  Ballot ballot = 0;
  Lane worst = {};
  for (int word = 0; word < words.width(); ++word) {
    ballot |= Ballot{words[word].bits} << (32 * word);
    worst = worse(worst, words[word]);
  }
  const int answer =
      kBallotQueries.at(in.variant)
          .answer(ballot & lanes_below(item.sub_group_size), item.sub_group_lane % 128);
  item[in.result] = !worst.is_exact() ? opaque(worst, in.line)
                    : answer < 0      ? Lane::unspecified(Cause::OutsideDomain, in.line)
                                      : Lane::exact(static_cast<uint64_t>(answer));
  return &in + 1;
}

// Each work-item has every element that lies a whole sub-group apart from its own.
template <AccessKind Kind>
const Instruction* transfer_block(const Instruction& in, WorkItem& item) {
  Value value = is_write(Kind) ? item.read(in.site->arguments[1]) : Value({in.type, in.width});
  for (int i = 0; i < value.width(); ++i) {
    const size_t index = item.sub_group_lane + i * item.machine->sub_group_layout.size;
    const Address address = access(item, argument(in, item, 0), {4 * index, 4, 4, Kind, in.line});
    if (is_write(Kind)) {
      store_lanes(item, address, 4, Tag::Any, {&value[i], 1});
    } else {
      load_lanes(address, 4, Tag::Any, {&item[in.result + i], 1}, in.line);
    }
  }
  return &in + 1;
}

template <typename Rows>
bool find_row(const Rows& rows, const CallSite& site, Instruction& instruction) {
  const auto* row = std::ranges::find(rows, site.name, &Rows::value_type::name);
  if (row != rows.end()) instruction.variant = static_cast<uint8_t>(row - rows.begin());
  return row != rows.end();
}

}  // namespace

bool bind_sub_group_exchange(CallSite& site, Instruction& instruction) {
  if (find_row(kBallotQueries, site, instruction)) {
    instruction.run = query_ballot;
    return true;
  }
  if (site.name.starts_with("intel_sub_group_block_") &&
      site.arguments[0].type->kind == syntax::TypeKind::Pointer) {
    const bool writes = site.arguments.size() == 2;
    instruction.run = writes ? transfer_block<AccessKind::Write> : transfer_block<AccessKind::Read>;
    return true;
  }
  if (find_row(kExchanges, site, instruction)) site.rendezvous = exchange_values;
  if (site.name == "sub_group_ballot") site.rendezvous = take_ballot;
  if (site.name == "sub_group_elect") site.rendezvous = elect;
  if (site.name == "sub_group_broadcast_first") site.rendezvous = broadcast_first;
  if (site.rendezvous == nullptr) return false;
  site.joins_sub_group = true;
  site.may_diverge = true;
  instruction.run = wait_for_others;
  return true;
}

}  // namespace clhunt::oracle::stateful

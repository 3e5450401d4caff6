// Mutations of the control flow.
#include <fmt/core.h>

#include "generator/mutation/site.hpp"
#include "reducer/source/spelling.hpp"

namespace clhunt::mutation {
namespace {

constexpr std::string_view kBarrier = "barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);";

// The statement and up to two of those that follow it. A declaration would go out of scope.
Range run_from(const Site& site, StmtId first) {
  const std::vector<StmtId>& siblings = site.host[site.host.parent(first)].children;
  Range range = site.host.range(first);
  auto next = std::ranges::find(siblings, first) + 1;
  for (int more = site.random.below(3); more > 0 && next != siblings.end(); --more, ++next) {
    const StmtKind kind = site.host[*next].kind;
    if (kind != StmtKind::Expression && kind != StmtKind::If) break;
    range.end = site.host.range(*next).end;
  }
  return range;
}

// From 1 to 5, and unknown to the compiler.
std::string uniform_count(const Site& site) {
  return site.random.one_of({"(int)(get_global_size(0) % 5) + 1", "(int)get_work_dim() + 1",
                             "(int)min(get_global_size(0), (size_t)3)"});
}

std::string some_count(const Site& site) {
  if (site.random.chance(35)) return site.random.one_of({"2", "3", "4", "8", "17"});
  if (site.random.chance(50)) return uniform_count(site);
  return site.random.one_of({"(int)(get_global_id(0) & 3)", "(int)(get_global_id(0) % 3) + 1"});
}

std::string some_test(const Site& site, StmtId at) {
  const NumericType type{site.random.one_of({Scalar::Int, Scalar::UInt})};
  if (const auto variable = site.some_variable(at, type); variable && site.random.chance(40))
    return site.host[*variable].name + site.random.one_of({" & 1", " != 3", " % 3 == 0", " < 40"});
  return some_count(site) + site.random.one_of({" > 1", " != 2", " < 3"});
}

std::string loop_round(const Site& site, const std::string& count, const std::string& body) {
  const std::string_view shape = site.random.one_of<std::string_view>(
      {"for (int {0} = 0; {0} < {1}; {0}++) {{\n{2}\n}}",
       "for (int {0} = {1}; {0} > 0; {0}--) {{\n{2}\n}}",
       "for (long {0} = 1; {0} <= 2 * ({1}); {0} += 2) {{\n{2}\n}}",
       "{{ int {0} = 0; do {{\n{2}\n}} while (++{0} < {1}); }}",
       "{{ int {0} = 0; while (true) {{\n{2}\nif (++{0} >= {1}) break; }} }}"});
  return fmt::format(fmt::runtime(shape), reducer::unused_name(site.host, "trip"), count, body);
}

Changed wrapped(const Site& site,
                const std::function<std::string(StmtId, const std::string& body)>& wrap) {
  const auto first = site.some_statement(site.host);
  if (!first) return {};
  const Range range = run_from(site, *first);
  return site.edited({{range, wrap(*first, site.host.text(range))}});
}

}  // namespace

Changed wrap_in_loop(const Site& site) {
  return wrapped(site, [&](StmtId, const std::string& body) {
    const std::string count = some_count(site);
    return loop_round(site, count, body);
  });
}

Changed wrap_in_branch(const Site& site) {
  return wrapped(site, [&](StmtId at, const std::string& body) {
    if (site.random.chance(70)) return fmt::format("if ({}) {{\n{}\n}}", some_test(site, at), body);
    return fmt::format("switch ({0}) {{\ncase 1: {1}\ncase 2: break;\ndefault: {1}\n}}",
                       some_count(site), site.host.text(at));
  });
}

Changed add_barrier(const Site& site) {
  if (site.host.test().launch.has_null_local()) return {};
  return wrapped(site, [&](StmtId, const std::string& body) {
    std::string both = site.random.chance(50) ? fmt::format("{}\n{}", kBarrier, body)
                                              : fmt::format("{}\n{}", body, kBarrier);
    if (site.random.chance(35)) return both;
    const std::string count = uniform_count(site);
    if (site.random.chance(55)) return loop_round(site, count, both);
    return fmt::format("if ({} > 1) {{\n{}\n}}", count, both);
  });
}

Changed reshape_loop(const Site& site) {
  const ParsedCase& host = site.host;
  const auto is_whole_for = [&](StmtId id) {
    const Stmt& loop = host[id];
    return loop.kind == StmtKind::For && loop.init != StmtId::None && loop.expr != ExprId::None &&
           loop.step != ExprId::None;
  };
  const auto id = site.any_of<StmtId>(host.statements(), is_whole_for);
  if (!id) return {};
  const Stmt& loop = host[*id];

  const std::vector<StmtId>& inside = host[loop.body].children;
  const StmtId inner = inside.size() == 1 ? inside.front() : loop.body;
  if (is_whole_for(inner) && site.random.chance(50)) {
    const auto head = [&](StmtId of) {
      return Range{host.range(host[of].init).begin, host.range(host[of].step).end};
    };
    return site.edited({{head(*id), host.text(head(inner))}, {head(inner), host.text(head(*id))}});
  }
  // The start, the test, the step, the body, and a label.
  const std::string_view shape = site.random.one_of<std::string_view>(
      {"{{ {0} if ({1}) do {3} while (({2}), {1}); }}",
       "{{ {0} while (true) {{ if (!({1})) break;\n{3}\n{2}; }} }}",
       "{{ {0} {4}: if ({1}) {{\n{3}\n{2}; goto {4}; }} }}",
       "{{ {0} if ({1}) {{\n{3}\nfor ({2}; {1}; {2}) {3} }} }}",
       "for ({0} {1}; {2}) {{\n{3}\n{2}; if (!({1})) break;\n{3} }}",
       "__attribute__((opencl_unroll_hint(3))) for ({0} {1}; {2}) {3}",
       "__attribute__((opencl_unroll_hint(1))) for ({0} {1}; {2}) {3}"});
  return site.edited(
      {{host.range(*id), fmt::format(fmt::runtime(shape), host.text(loop.init),
                                     host.text(loop.expr), host.text(loop.step),
                                     host.text(loop.body), reducer::unused_name(host, "again"))}});
}

Changed copy_statement(const Site& site) {
  const auto from = site.some_statement(site.host);
  const auto to = site.some_statement(site.host);
  if (!from || site.host.function_of(*from) != site.host.function_of(*to)) return {};
  return site.edited({insert_at(site.host.range(*to).end, '\n' + site.host.text(*from))});
}

Changed remove_statement(const Site& site) {
  const auto id = site.some_statement(site.host);
  // The last one mostly stores the results.
  if (!id || site.host[site.host.parent(*id)].children.back() == *id) return {};
  return site.edited({{site.host.range(*id), ""}});
}

}  // namespace clhunt::mutation

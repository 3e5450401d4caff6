// Grafts a statement of the donor's kernel into the host's, with the variables, parameters, types
// and functions that it needs. Some of its variables become the host's, so that the two mix.
#include <fmt/core.h>

#include "generator/mutation/needs.hpp"
#include "reducer/source/edit.hpp"
#include "reducer/source/spelling.hpp"
#include "testcase/is_one_of.hpp"
#include "testcase/prototype.hpp"

namespace clhunt::mutation {
namespace {

constexpr size_t kMostParameters = 20;
constexpr std::string_view kLinearId =
    "get_global_id(0) - get_global_offset(0) + get_global_size(0) * (get_global_id(1) - "
    "get_global_offset(1) + get_global_size(1) * (get_global_id(2) - get_global_offset(2)))";

class Graft {
 public:
  Graft(const Site& site, StmtId scion, StmtId place)
      : site_(site),
        host_(site.host),
        donor_(site.donor),
        scion_(scion),
        place_(place),
        suffix_(fmt::format("_{:x}", site.random.below(4096))),
        arguments_(host_.test().arguments) {}

  Changed make() {
    std::vector<std::string> names = names_in(donor_, donor_.range(scion_));
    share_variables(names);
    std::erase_if(names, [&](const std::string& name) { return shared_.contains(name); });
    needs_ = needs_of(donor_, names, declarations());

    std::string above;
    std::string prologue;
    const Range body = donor_.range(donor_[donor_.kernel()].body);
    for (const std::string& extension : donor_.tree().enabled_extensions)
      above += "#pragma OPENCL EXTENSION " + extension + " : enable\n";
    for (const Range range : needs_.ranges) {
      if (range.begin >= body.begin && body.contains(range)) prologue += "\n  " + renamed(range);
      if (!donor_.range(donor_.kernel()).contains(range)) above += renamed(range) + '\n';
    }
    take_parameters();
    const std::string statement = renamed(donor_.range(scion_), true) + observers();
    if (arguments_.size() > kMostParameters) return {};

    Edits edits = {insert_at(0, above),
                   insert_at(host_.range(host_[host_.kernel()].body).begin + 1, prologue),
                   insert_at(host_.range(place_).begin, statement + '\n')};
    if (!parameters_.empty()) edits.push_back(reducer::add_parameter(host_, parameters_));
    KernelRun run = site_.edited(edits);
    run.arguments = std::move(arguments_);
    return run;
  }

 private:
  // Those that are only read are mostly ids and counts, on which the accesses rest.
  bool holds_a_result(const ParsedCase& parsed, DeclId variable) const {
    const Type& type = parsed.tree().type_of(variable);
    const StmtId statement = parsed.statement_of(variable);
    return type.kind == TypeKind::Numeric && type.space == AddressSpace::Private &&
           statement != StmtId::None && reducer::is_in_block(parsed, statement) &&
           !reducer::is_only_read(parsed, variable);
  }

  void share_variables(const std::vector<std::string>& names) {
    for (const DeclId variable : variables_before(donor_, scion_)) {
      const std::string& name = donor_[variable].name;
      if (std::ranges::count(names, name) == 0 || !holds_a_result(donor_, variable)) continue;
      const auto own = site_.some_variable(place_, donor_.tree().type_of(variable).numeric);
      if (own && holds_a_result(host_, *own) && site_.random.chance(75)) {
        shared_[name] = host_[*own].name;
      } else {
        results_.push_back(variable);
      }
    }
  }

  Declarations declarations() const {
    Declarations all = file_declarations(donor_);
    all.erase(donor_[donor_.kernel()].name);
    for (const DeclId variable : variables_before(donor_, scion_)) {
      const bool is_parameter = donor_[variable].kind == DeclKind::Parameter;
      all.emplace(donor_[variable].name, is_parameter
                                             ? donor_.range(variable)
                                             : donor_.range(donor_.statement_of(variable)));
    }
    return all;
  }

  std::string renamed(Range range, bool shares = false) const {
    Edits edits;
    std::string_view before;
    for (const testcase::Token& token : donor_.tokens_in(range)) {
      const std::string name(token.text);
      if (is_one_of(std::exchange(before, token.text), {".", "->"})) continue;
      if (shares && shared_.contains(name)) {
        edits.push_back({reducer::range_of(token), shared_.at(name)});
      } else if (needs_.names.contains(name)) {
        edits.push_back({reducer::range_of(token), name + suffix_});
      }
    }
    return apply_edits(donor_.test().source, edits, range);
  }

  void add_parameter(const std::string& declaration, Argument argument) {
    parameters_ += (parameters_.empty() ? "" : ", ") + declaration;
    arguments_.push_back(std::move(argument));
  }

  void take_parameters() {
    const size_t growth = (items_of(host_.test().launch) - 1) / items_of(donor_.test().launch) + 1;
    for (size_t position = 0; const DeclId parameter : donor_[donor_.kernel()].members) {
      const std::string& name = donor_[parameter].name;
      const Argument* argument = testcase::argument_for(donor_.test(), name, position++);
      if (argument == nullptr || !needs_.names.contains(name)) continue;
      Argument copy{name + suffix_, argument->value};
      if (auto* buffer = std::get_if<BufferArg>(&copy.value)) buffer->data.count *= growth;
      if (auto* local = std::get_if<LocalArg>(&copy.value)) local->count *= growth;
      add_parameter(renamed(donor_.range(parameter)), std::move(copy));
    }
  }

  // Without an output of their own, the graft's results would be dead code.
  std::string observers() {
    constexpr size_t kMostObserved = 2;
    site_.random.shuffle(results_);
    results_.resize(std::min(results_.size(), kMostObserved));
    std::string stores;
    for (const DeclId variable : results_) {
      const NumericType type = donor_.tree().type_of(variable).numeric;
      const std::string name = donor_[variable].name + suffix_;
      add_parameter(fmt::format("global {}* out_{}", name_of(type), name),
                    {"out_" + name, BufferArg{{type, items_of(host_.test().launch)}}});
      stores += fmt::format("\nout_{0}[{1}] = {0};", name, kLinearId);
    }
    return stores;
  }

  const Site& site_;
  const ParsedCase& host_;
  const ParsedCase& donor_;
  StmtId scion_;
  StmtId place_;
  std::string suffix_;
  std::map<std::string, std::string> shared_;  // the host's variable for one of the donor's
  std::vector<DeclId> results_;                // the donor's other variables that change
  Needs needs_;
  std::string parameters_;
  std::vector<Argument> arguments_;
};

}  // namespace

Changed graft(const Site& site) {
  // The larger of two, since most statements are single assignments.
  auto scion = site.some_statement(site.donor, true);
  const auto other = site.some_statement(site.donor, true);
  const auto place = site.some_statement(site.host, true);
  if (!scion || !place) return {};
  if (site.donor.text(*other).size() > site.donor.text(*scion).size()) scion = other;
  return Graft(site, *scion, *place).make();
}

}  // namespace clhunt::mutation

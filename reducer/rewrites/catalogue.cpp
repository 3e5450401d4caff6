// Writes the preamble of each function that is changed: the helpers that it now calls, and the
// #error lines for settings under which the change would be wrong.

#include "reducer/rewrites/catalogue.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "reducer/rewrites/indentation.hpp"
#include "reducer/source/nodes.hpp"
#include "testcase/encoding.hpp"

namespace clhunt::reducer {
namespace {

// The comments just above a declaration belong to it.
uint32_t above_comments(const ParsedCase& parsed, uint32_t offset) {
  const Range gap = {range_of(parsed.token_before(offset)).end, offset};
  const std::string_view source = parsed.test().source;
  const std::vector<std::string_view> comments = testcase::find_comments(gap.in(source));
  for (auto comment = comments.rbegin(); comment != comments.rend(); ++comment) {
    const auto begin = static_cast<uint32_t>(comment->data() - source.data());
    const std::string_view blanks =
        Range{begin + static_cast<uint32_t>(comment->size()), offset}.in(source);
    // Those at the top of the file are about the file.
    if (std::ranges::count(blanks, '\n') > 1 || !starts_line(parsed, begin) || gap.begin == 0)
      break;
    offset = begin;
  }
  return offset;
}

std::string definition_of(const Helper& helper, const std::string& indent) {
  std::string text = helper.head + " {\n" + indent;
  for (const char c : helper.body) text += c == '\n' ? '\n' + indent : std::string(1, c);
  return text + "\n}\n";
}

// Whether the source gives one of the helper's words a meaning of its own.
bool is_redefined(const ParsedCase& parsed, const Macros& macros, const Helper& helper) {
  const std::string text = helper.head + helper.body;
  const std::vector<Token> tokens = testcase::tokenize(text);
  for (size_t index = 0; index + 1 < tokens.size(); ++index) {
    const std::string_view word = tokens[index].text;
    if (tokens[index].kind != TokenKind::Identifier) continue;
    const auto has_that_name = [&](DeclId id) { return parsed[id].name == word; };
    if (macros.defines(word) || (tokens[index + 1].text == "(" &&
                                 std::ranges::any_of(parsed.tree().top_level, has_that_name)))
      return true;
  }
  return false;
}

struct Preamble {
  Settings settings;
  std::vector<const Helper*> helpers;

  bool has(const Helper& helper) const {
    return std::ranges::find(helpers, helper.name, &Helper::name) != helpers.end();
  }
};

}  // namespace

Catalogue::Catalogue(const ParsedCase& parsed, const Capabilities& device, Purpose purpose)
    : parsed_(parsed),
      device_(device),
      purpose_(purpose),
      macros_(parsed),
      items_(top_level_items(parsed)) {}

std::optional<uint32_t> Catalogue::preamble_for(uint32_t offset) const {
  const auto item = std::ranges::upper_bound(items_, offset, {}, &Range::end);
  if (item == items_.end()) return {};
  const uint32_t start = macros_.last_compiled_with(item->begin, offset);
  if (item != items_.begin() && start < item[-1].end) return {};
  return above_comments(parsed_, start);
}

bool Catalogue::can_be_made(const Rewrite& rewrite) const {
  for (const Helper& helper : rewrite.helpers) {
    if ((!helper.needs.empty() && !device_.has(helper.needs)) ||
        is_redefined(parsed_, macros_, helper))
      return false;
  }
  return std::ranges::all_of(rewrite.edits, [&](const Edit& edit) {
    // Other text may depend on a directive that the edit would drop.
    if (!macros_.is_self_contained(edit.range)) return false;
    if (rewrite.relies_on.empty() && rewrite.helpers.empty()) return true;
    const std::optional<uint32_t> start = preamble_for(edit.range.begin);
    return start && macros_.guard(rewrite.relies_on, *start);
  });
}

Edits Catalogue::edits_of(std::span<const Rewrite> places) const {
  std::map<uint32_t, Preamble> preambles;
  for (const Rewrite& place : places) {
    if (place.relies_on.empty() && place.helpers.empty()) continue;
    for (const Edit& edit : place.edits) {
      Preamble& preamble = preambles[preamble_for(edit.range.begin).value()];
      preamble.settings += place.relies_on;
      for (const Helper& helper : place.helpers) {
        if (!preamble.has(helper)) preamble.helpers.push_back(&helper);
      }
    }
  }
  Edits edits;
  const std::string indent = indent_unit(parsed_);
  for (const auto& [start, preamble] : preambles) {
    std::string text;
    for (const Helper* helper : preamble.helpers) {
      std::vector<uint32_t> users;
      for (const auto& [other_start, other] : preambles) {
        if (other.has(*helper)) users.push_back(other_start);
      }
      const auto sees_the_first = [&](uint32_t user) {
        return macros_.is_compiled_with(users.front(), user);
      };
      if (!std::ranges::all_of(users, sees_the_first)) {
        text += fmt::format("#ifndef HAS_{0}\n#define HAS_{0}\n{1}#endif\n", helper->name,
                            definition_of(*helper, indent));
      } else if (start == users.front()) {
        text += definition_of(*helper, indent);
      }
    }
    if (!text.empty()) text += '\n';
    text += macros_.guard(preamble.settings, start).value();
    if (!text.empty())
      edits.push_back(insert_at(start, (starts_line(parsed_, start) ? "" : "\n") + text));
  }
  for (const Rewrite& place : places) append(edits, place.edits);
  for (Edit& edit : edits)
    edit.text = testcase::with_line_ends(
        edit.text, testcase::line_end_at(parsed_.test().source, edit.range.begin));
  return edits;
}

}  // namespace clhunt::reducer

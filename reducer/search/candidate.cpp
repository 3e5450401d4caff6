#include <algorithm>
#include <map>
#include <numeric>

#include "reducer/search/draft.hpp"
#include "reducer/source/layout.hpp"

namespace clhunt::reducer {
namespace {

// A source with the identities of its tokens, by offset.
struct TaggedText {
  std::string text;
  std::map<size_t, TokenId> ids;
};

// A token that a change removes in one place and writes in another keeps its identity.
using SpareIds = std::multimap<std::string_view, TokenId>;

void copy_source(const Draft& draft, Range range, TaggedText& out) {
  const ParsedCase& parsed = *draft.parsed;
  if (draft.laid_out) out.text += parsed.text(range).starts_with('#') ? '\n' : ' ';
  for (const Token& token : parsed.tokens_in(range)) {
    out.ids.emplace_hint(out.ids.end(), out.text.size() + token.offset - range.begin,
                         draft.ids[&token - parsed.tokens().data()]);
  }
  out.text += range.in(parsed.test().source);
}

void write_edit(const Draft& draft, const std::string& text, SpareIds& spare, TaggedText& out) {
  if (draft.laid_out) out.text += text.starts_with('#') ? '\n' : ' ';
  for (const Token& token : testcase::tokenize(text)) {
    const auto found = spare.lower_bound(token.text);
    if (found == spare.end() || found->first != token.text) continue;
    out.ids.emplace(out.text.size() + token.offset, found->second);
    spare.erase(found);
  }
  out.text += text;
}

TaggedText make_edits(const Draft& draft, std::span<const Change* const> changes) {
  const ParsedCase& parsed = *draft.parsed;
  Edits edits;
  std::vector<size_t> change_of;
  std::vector<SpareIds> spare(changes.size());
  for (size_t index = 0; index < changes.size(); ++index) {
    const Edits& own = changes[index]->edits;
    append(edits, own);
    change_of.resize(edits.size(), index);
    if (std::ranges::all_of(own, &std::string::empty, &Edit::text)) continue;
    for (const Edit& edit : own) {
      for (const Token& token : parsed.tokens_in(edit.range)) {
        spare[index].emplace(token.text, draft.ids[&token - parsed.tokens().data()]);
      }
    }
  }
  TaggedText out;
  uint32_t done = 0;
  for (const size_t index : effective_order(edits)) {
    copy_source(draft, {done, edits[index].range.begin}, out);
    write_edit(draft, edits[index].text, spare[change_of[index]], out);
    done = edits[index].range.end;
  }
  copy_source(draft, {done, static_cast<uint32_t>(draft.test().source.size())}, out);
  return out;
}

void blank_dangling_commas(std::string& text) {
  const std::vector<Token> tokens = testcase::tokenize(text);
  std::string_view before;
  for (size_t index = 0; index + 1 < tokens.size(); ++index) {
    const Token& token = tokens[index];
    const std::string_view after = tokens[index + 1].text;
    const bool dangles =
        before == "(" || before == "{" || after == "," || after == ")" || after == "}";
    if (token.text == "," && dangles && !token.in_directive) {
      text[token.offset] = ' ';
    } else {
      before = token.text;
    }
  }
}

}  // namespace

Candidate first_candidate(KernelRun test, bool laid_out) {
  if (laid_out) test.source = lay_out(test.source);
  Candidate candidate{.test = std::move(test), .laid_out = laid_out};
  candidate.ids.resize(testcase::tokenize(candidate.test.source).size());
  std::iota(candidate.ids.begin(), candidate.ids.end(), 0);
  candidate.next_id = static_cast<TokenId>(candidate.ids.size());
  return candidate;
}

Candidate apply_changes(const Draft& draft, std::span<const Change* const> changes) {
  TaggedText edited = make_edits(draft, changes);
  if (draft.standing != Standing::Unparsed && draft.laid_out) blank_dangling_commas(edited.text);
  Candidate candidate{.test = draft.test(), .next_id = draft.next_id, .laid_out = draft.laid_out};
  for (const Token& token : testcase::tokenize(edited.text)) {
    const auto known = edited.ids.find(token.offset);
    candidate.ids.push_back(known != edited.ids.end() ? known->second : candidate.next_id++);
  }
  candidate.test.source = draft.laid_out ? lay_out(edited.text) : std::move(edited.text);
  // Those without edits go first: they find their argument by a name that an edit may change.
  for (const bool with_edits : {false, true}) {
    for (const Change* change : changes) {
      if (change->adjust && change->edits.empty() != with_edits) change->adjust(candidate.test);
    }
  }
  // A stray quote swallows its line, so the layout of broken text can change its tokens.
  if (testcase::tokenize(candidate.test.source).size() != candidate.ids.size()) {
    candidate.ids.resize(testcase::tokenize(candidate.test.source).size());
    for (TokenId& id : candidate.ids) id = candidate.next_id++;
  }
  return candidate;
}

}  // namespace clhunt::reducer

#include "testcase/formats/host_program.hpp"

#include <algorithm>

#include "testcase/directives.hpp"
#include "testcase/input_error.hpp"
#include "testcase/limits.hpp"
#include "testcase/words.hpp"

namespace clhunt::testcase {
namespace {

bool is_among(std::string_view word, std::string_view words) {
  for (std::string_view each = take_word(words); !each.empty(); each = take_word(words)) {
    if (each == word) return true;
  }
  return false;
}

// These give the same text in another type, or stand for no text.
bool adds_no_text(std::string_view word) {
  return is_among(word,
                  "NULL nullptr null nil None 0 std string String new c_str data as_ptr as_str "
                  "to_string to_owned into encode toString split const char");
}

}  // namespace

bool fills_template(std::string_view callee) {
  return is_among(callee,
                  "format formatted sprintf snprintf sprintfs asprintf template substitute "
                  "safesubstitute replace replaceall");
}

HostProgram::HostProgram(std::string_view source, HostLanguage language)
    : source_(source), language_(language), tokens_(host_tokens(source, language)) {
  for (size_t at = 0; at < size(); ++at) {
    const HostToken& token = tokens_[at];
    const bool names_argument =
        language == HostLanguage::Python && (*this)[token.enclosing].is("(");
    if ((token.is("=") || token.is(":=")) && !names_argument)
      assignments_[assigned_name(at)].push_back(at);
    if (token.kind == HostToken::Kind::Word) note_change(at);
  }
  if (language != HostLanguage::C) return;
  for (const Directive& directive : find_directives(source).list) {
    if (directive.name != "define") continue;
    const auto [macro, is_new] = macros_.emplace(macro_name(directive.operand), directive.operand);
    if (!is_new && macro->second != directive.operand) macro->second = {};
  }
}

void HostProgram::note_change(size_t word) {
  const HostProgram& host = *this;
  const HostToken& next = host[word + 1];
  const std::string method = next.is(".") ? callee(word + 3) : "";
  const std::string around = callee(host[word].enclosing);
  if (next.is("+=") || next.is("%=") || next.is("<<") || next.is("%") || fills_template(method) ||
      is_among(method, "append extend insert add push pushstr pushback assign") ||
      fills_template(around) ||
      (host[word - 1].is("(") &&
       is_among(around, "strcat strncat strcpy strncpy strcats strcpys"))) {
    changed_.insert(host[word].text);
  }
}

const HostToken& HostProgram::operator[](size_t index) const {
  static const HostToken kNothing;
  return index < size() ? tokens_[index] : kNothing;
}

std::string_view HostProgram::text_of(HostRange range) const {
  if (range.begin >= range.end || range.end > size()) return {};
  const size_t begin = tokens_[range.begin].begin;
  return source_.substr(begin, tokens_[range.end - 1].end - begin);
}

size_t HostProgram::past(size_t index) const {
  const size_t partner = (*this)[index].partner;
  return (partner == HostToken::kNone ? index : partner) + 1;
}

std::vector<HostRange> HostProgram::arguments(size_t open) const {
  std::vector<HostRange> parts;
  const size_t close = past(open) - 1;
  for (size_t at = open + 1; at < close; ++at) {
    const size_t begin = at;
    while (at < close && !tokens_[at].is(",")) at = past(at);
    parts.push_back({begin, at});
  }
  return parts;
}

std::string HostProgram::callee(size_t open) const {
  const HostToken& name = (*this)[(*this)[open - 1].is("!") ? open - 2 : open - 1];
  if (!(*this)[open].is("(") || name.kind != HostToken::Kind::Word) return "";
  std::string plain = lower_case(name.text);
  std::erase(plain, '_');
  return plain;
}

std::string HostProgram::assigned_name(size_t sign) const {
  constexpr size_t kLongestType = 8;
  std::string name;
  for (size_t at = sign; at > 0 && sign - at < kLongestType; --at) {
    const HostToken& token = tokens_[at - 1];
    if (token.is(";") || token.is("{") || token.is("}") || token.is("(") || token.is("=")) break;
    if (token.is(":") && !name.empty() && language_ != HostLanguage::C &&
        !tokens_[at].after_break) {
      return (*this)[at - 2].text;  // name: Type = ...
    }
    const bool is_outer = token.enclosing == tokens_[sign].enclosing;
    if (name.empty() && is_outer && token.kind == HostToken::Kind::Word) name = token.text;
    if (token.after_break) break;
  }
  return name;
}

std::optional<std::string> HostProgram::value_of(HostRange range) {
  std::string text;
  for (size_t at = range.begin; at < range.end; ++at) {
    const HostToken& token = (*this)[at];
    std::optional<std::string> part = "";
    if (token.kind == HostToken::Kind::Literal) {
      part = token.interpolated ? std::nullopt : std::optional(token.text);
    } else if (token.kind == HostToken::Kind::Sign) {
      if (!is_among(token.text, "+ , . :: & * ( ) [ ] { }")) return std::nullopt;
      if (token.is(",") && !(*this)[token.enclosing].is("{")) part = "\n";
    } else if (is_macro(token.text)) {
      const size_t end = (*this)[at + 1].is("(") ? past(at + 1) : at + 1;
      part = value_of_macro({at, end});
      at = end - 1;
    } else if (assignments_.contains(token.text) && !(*this)[at - 1].is(".")) {
      part = (*this)[at + 1].is("[") ? std::nullopt : value_of_variable(token.text);
    } else if (!adds_no_text(token.text)) {
      return std::nullopt;
    }
    if (!part) return std::nullopt;
    text += *part;
    bytes_joined_ += part->size() + 1;
    if (bytes_joined_ > kMaxFileBytes * 4)
      throw InputError("the strings that this program joins are past the reader's limit");
  }
  return text;
}

std::optional<std::string> HostProgram::value_of_variable(const std::string& name) {
  const std::vector<size_t>& signs = assignments_.at(name);
  if (signs.size() != 1 || is_changed(name) || depth_ > kMaxIncludeDepth) return std::nullopt;
  const auto [known, is_new] = values_.emplace(name, std::nullopt);
  if (!is_new) return known->second;
  const size_t enclosing = tokens_[signs[0]].enclosing;
  size_t end = signs[0] + 1;
  for (; end < size() && tokens_[end].enclosing == enclosing; end = past(end)) {
    const bool goes_on = end == signs[0] + 1 || tokens_[end - 1].is("+") || tokens_[end].is("+");
    if (tokens_[end].is(";") || tokens_[end].is(",") || (tokens_[end].after_break && !goes_on))
      break;
  }
  ++depth_;
  known->second = value_of({signs[0] + 1, end});
  --depth_;
  return known->second;
}

std::optional<std::string> HostProgram::value_of_macro(HostRange use) {
  const std::string expanded = expander_.expand(text_of(use), [this](const std::string& name) {
    const auto found = macros_.find(name);
    return found == macros_.end() ? std::string_view() : found->second;
  });
  std::string text;
  for (const HostToken& token : host_tokens(expanded, language_)) {
    if (token.kind != HostToken::Kind::Literal) return std::nullopt;
    text += token.text;
  }
  return text;
}

}  // namespace clhunt::testcase

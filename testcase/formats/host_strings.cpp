#include "testcase/formats/host_strings.hpp"

#include <algorithm>

#include "testcase/prototype.hpp"
#include "testcase/tokens.hpp"
#include "testcase/words.hpp"

namespace clhunt::testcase {
namespace {

// Whether a function is defined after a word for which `is_keyword` holds.
template <typename Predicate>
bool has_definition_after(std::string_view text, const Predicate& is_keyword) {
  const std::vector<Token> tokens = tokenize(text);
  for (size_t at = 0; at + 2 < tokens.size(); ++at) {
    const bool declares = tokens[at + 1].text == "void" || tokens[at + 1].text == "__attribute__" ||
                          tokens[at + 2].text == "void";
    if (is_keyword(tokens[at], declares))
      return std::ranges::count(tokens.begin() + at, tokens.end(), "{", &Token::text) != 0;
  }
  return false;
}

// `KERNEL void f() {`, where the macro comes from elsewhere.
bool seems_to_define_kernel(std::string_view text) {
  return has_definition_after(text, [](const Token& token, bool declares) {
    return declares && token.kind == TokenKind::Identifier &&
           token.text.find("KERNEL") != std::string_view::npos;
  });
}

bool has_open_braces(std::string_view text) {
  const std::vector<Token> tokens = tokenize(text);
  return std::ranges::count(tokens, "{", &Token::text) >
         std::ranges::count(tokens, "}", &Token::text);
}

// `${name}` and `%(name)s` are not OpenCL C, wherever the program fills them in.
bool has_named_holes(std::string_view text) {
  const std::vector<Token> tokens = tokenize(text);
  for (size_t at = 0; at + 4 < tokens.size(); ++at) {
    if (tokens[at].text == "$" && tokens[at + 1].text == "{") return true;
    if (tokens[at].text == "%" && tokens[at + 1].text == "(" && tokens[at + 3].text == ")" &&
        (tokens[at + 4].text == "s" || tokens[at + 4].text == "d") &&
        !parse_numeric_type(tokens[at + 2].text) && !tokens[at + 2].text.ends_with("_t")) {
      return true;
    }
  }
  return false;
}

struct Operand {
  HostRange range;
  std::optional<std::string> text;
  bool is_literal = false;
};

class StringFinder {
 public:
  StringFinder(HostProgram& host, std::string_view options)
      : host_(host), options_(options), taken_(host.size()) {}

  std::vector<HostString> joined_strings() {
    for (size_t at = 0; at < host_.size(); ++at) {
      if (!taken_[at] && host_[at].kind != HostToken::Kind::Sign) consider(take_chain(at));
    }
    std::vector<HostString> strings;
    for (auto& [string, name] : found_) {
      if (!absorbed_.contains(name)) strings.push_back(std::move(string));
    }
    return strings;
  }

  // The arguments of macros such as STRINGIFY(kernel void k() { ... }).
  std::vector<HostString> stringified() {
    std::vector<HostString> strings;
    for (size_t at = 1; at < host_.size(); at = host_[at].is("(") ? host_.past(at) : at + 1) {
      if (!host_[at].is("(")) continue;
      const std::string_view call = host_.text_of({at, host_.past(at)});
      HostString string{std::string(call.substr(1, call.size() - 2)), host_[at].line};
      if (!defines_kernel(string.text, options_) && seems_to_define_kernel(string.text))
        string.text = host_.value_of({at - 1, host_.past(at)}).value_or(string.text);
      if (holds_kernel(string)) strings.push_back(std::move(string));
    }
    return strings;
  }

 private:
  bool holds_kernel(HostString& string) const {
    if (defines_kernel(string.text, options_)) return true;
    string.known = std::max(string.known, Known::Part);
    return seems_to_define_kernel(string.text);
  }

  // A literal, or a name with its members and arguments, or an expression in brackets.
  size_t operand_end(size_t at) const {
    if (host_[at].kind == HostToken::Kind::Literal) return at + 1;
    for (at = host_.past(at);;) {
      if (host_[at].is("(") || host_[at].is("[")) {
        at = host_.past(at);
      } else if (host_[at].is(".") || host_[at].is("::") || host_[at].is("->")) {
        at += 2;
      } else {
        return at;
      }
    }
  }

  bool is_list(size_t open) const {
    const bool braces_hold_items =
        host_.language() != HostLanguage::Python && host_.language() != HostLanguage::JavaScript;
    return host_[open].is("[") || (host_[open].is("{") && braces_hold_items) ||
           host_.callee(open) == "join";
  }

  // Where the operand stands that is joined to the one that ends at `end`.
  std::optional<size_t> next_operand(size_t end) const {
    const HostToken& next = host_[end];
    const auto is_text = [this](const HostToken& token) {
      const bool is_macro = host_.language() == HostLanguage::C && is_identifier(token.text) &&
                            (host_.is_macro(token.text) || token.text == upper_case(token.text));
      return token.kind == HostToken::Kind::Literal || is_macro;
    };
    const bool is_julia_join = next.is("*") && host_.language() == HostLanguage::Julia;
    if (next.is("+") || next.is("<<") || is_julia_join ||
        (next.is(",") && is_list(next.enclosing))) {
      const bool follows = host_[end + 1].kind != HostToken::Kind::Sign || host_[end + 1].is("(");
      return follows ? std::optional(end + 1) : std::nullopt;
    }
    return is_text(next) && !next.after_break ? std::optional(end) : std::nullopt;
  }

  std::vector<Operand> take_chain(size_t first) {
    const bool is_macro = host_.is_macro(host_[first].text) || is_upper(host_[first].text);
    const bool names_definition = host_[first - 1].is("define") && host_[first - 2].is("#");
    std::vector<HostRange> ranges;
    for (std::optional<size_t> at = first; at && !names_definition;) {
      const size_t end = std::min(operand_end(*at), host_.size());
      if (host_[end].is(":") && host_[*at - 1].is(",")) break;  // the next key of a map
      for (size_t part = *at; part < end; part = host_.past(part)) taken_[part] = true;
      ranges.push_back({*at, end});
      const bool is_keyword =
          *at == first && host_[first].kind == HostToken::Kind::Word && !is_macro;
      at = next_operand(end);
      if (at == end && is_keyword) break;  // as in `return "..."`
    }
    std::vector<Operand> chain;
    for (const HostRange range : ranges) {
      const bool is_literal = host_[range.begin].kind == HostToken::Kind::Literal;
      if (!is_literal && ranges.size() == 1) break;
      chain.push_back(
          {range, is_literal ? host_[range.begin].text : host_.value_of(range), is_literal});
    }
    return chain;
  }

  static bool is_upper(const std::string& name) { return name == upper_case(name); }

  // In a table of programs, a name or another whole program stands beside each source.
  void drop_other_items(std::vector<Operand>& chain) const {
    const auto is_item = [this](const Operand& operand) {
      return !host_[operand.range.begin - 1].is("+") && !host_[operand.range.end].is("+") &&
             (host_[operand.range.begin - 1].is(",") || host_[operand.range.end].is(","));
    };
    const auto is_program = [&](const Operand& operand) {
      return !operand.is_literal && is_item(operand) && operand.text &&
             defines_kernel(*operand.text);
    };
    if (std::ranges::count_if(chain, is_program) > 1) chain.clear();
    if (!chain.empty() && host_.callee(host_[chain[0].range.begin].enclosing) == "join" &&
        host_[chain[0].range.begin - 1].is("(") && is_item(chain[0])) {
      chain.erase(chain.begin());  // the separator
    }
    const auto is_label = [&](const Operand& operand) {
      return is_item(operand) && operand.text && is_identifier(*operand.text) &&
             !operand.text->ends_with("kernel");
    };
    if (chain.size() > 1 && is_label(chain.front())) chain.erase(chain.begin());
    if (chain.size() > 1 && is_label(chain.back())) chain.pop_back();
  }

  HostString joined(const std::vector<Operand>& chain) const {
    HostString string{.line = host_[chain[0].range.begin].line};
    bool after_unknown = false;
    for (const auto& [range, text, is_literal] : chain) {
      if (!text) {
        string.known = std::max(string.known, Known::Part);
        after_unknown |= !trim(string.text).empty();
        continue;
      }
      if (host_[range.begin].interpolated || (after_unknown && !trim(*text).empty()))
        string.known = Known::Template;
      const bool is_line = host_[range.begin - 1].is(",") && !string.text.empty() &&
                           !host_[host_[range.begin].enclosing].is("{");
      if (is_line && !ends_with_line_end(string.text)) string.text += '\n';
      string.text += *text;
    }
    return string;
  }

  void consider(std::vector<Operand> chain) {
    drop_other_items(chain);
    if (chain.empty()) return;
    HostString string = joined(chain);
    if (!holds_kernel(string)) return;
    size_t before = chain.front().range.begin - 1;
    size_t after = chain.back().range.end;
    const std::string callee = host_.callee(host_[before + 1].enclosing);
    if (host_[before].partner == after && callee.empty()) {
      --before;
      ++after;
    }
    const bool is_assigned = host_[before].is("=") || host_[before].is(":=");
    const std::string name = is_assigned ? host_.assigned_name(before) : "";
    // A message that quotes a source is no program.
    const bool quotes_source = std::ranges::any_of(chain, [&](const Operand& operand) {
      return !operand.is_literal && operand.text && defines_kernel(*operand.text, options_);
    });
    const bool makes_program = callee.find("program") != std::string::npos ||
                               callee.find("source") != std::string::npos || callee == "src";
    if (quotes_source && !is_assigned && !makes_program) return;

    if (host_[before].is("+=") || host_.is_changed(name))
      string.known = std::max(string.known, Known::Part);
    const bool is_piece = string.known == Known::Part || callee.starts_with("append") ||
                          callee.starts_with("push") || callee.starts_with("write");
    if (fills_template(callee) || has_named_holes(string.text) || host_[after].is("%") ||
        (host_[after].is(".") && fills_template(host_.callee(after + 2))) ||
        (is_piece && has_open_braces(string.text))) {
      string.known = Known::Template;
    }
    for (const Operand& operand : chain) {
      if (!operand.is_literal && operand.text) absorbed_.insert(host_[operand.range.begin].text);
    }
    found_.emplace_back(std::move(string),
                        host_[before - 1].is("define") ? host_[before].text : name);
  }

  HostProgram& host_;
  std::string_view options_;
  std::vector<bool> taken_;
  std::vector<std::pair<HostString, std::string>> found_;  // each with its variable
  std::set<std::string> absorbed_;                         // variables that a longer source holds
};

}  // namespace

bool defines_kernel(std::string_view text, std::string_view options) {
  if (text.find('{') == std::string_view::npos) return false;
  const std::set<std::string> macros = kernel_macros(text, options);
  return has_definition_after(text, [&macros](const Token& token, bool declares) {
    return (declares && (token.text == "kernel" || token.text == "__kernel")) ||
           (!token.in_directive && macros.contains(std::string(token.text)));
  });
}

std::vector<HostString> find_kernel_strings(HostProgram& host, std::string_view options) {
  StringFinder finder(host, options);
  std::vector<HostString> strings = finder.joined_strings();
  return strings.empty() && host.language() == HostLanguage::C ? finder.stringified() : strings;
}

}  // namespace clhunt::testcase

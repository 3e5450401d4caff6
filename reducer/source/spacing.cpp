#include "reducer/source/spacing.hpp"

#include <algorithm>
#include <string>
#include <unordered_set>

#include "testcase/is_one_of.hpp"
#include "testcase/numeric_type.hpp"

namespace clhunt::reducer {
namespace {

// What a token does where it stands, as far as blanks go.
enum class Role : uint8_t {
  Operand,  // or the end of one
  TypeWord,
  Keyword,
  Prefix,  // a unary operator, or the end of a cast
  Infix,
};

class Spacer {
 public:
  Spacer(const std::vector<testcase::Token>& tokens, const std::vector<size_t>& partners)
      : tokens_(tokens), partners_(partners) {}

  std::vector<bool> run() {
    std::vector<bool> blanks;
    for (size_t index = 0; index < tokens_.size(); ++index) {
      if (text(index) == "typedef") note_typedef(index);
      roles_.push_back(role_of(index));
      blanks.push_back(index > 0 && (wants_blank(index) || would_fuse(index)));
    }
    return blanks;
  }

 private:
  std::string_view text(size_t index) const {
    return index < tokens_.size() ? tokens_[index].text : "";
  }
  Role role(size_t index) const { return index < roles_.size() ? roles_[index] : Role::Infix; }
  bool is_word(size_t index) const {
    return tokens_[index].kind != testcase::TokenKind::Punctuation;
  }

  void note_typedef(size_t index) {
    std::string_view name;
    for (; index < tokens_.size() && text(index) != ";"; ++index) {
      if (is_word(index)) name = text(index);
      index = std::max(index, partners_[index]);
    }
    typedefs_.insert(name);
  }

  Role role_of_word(size_t index) const {
    const std::string_view word = text(index);
    if (is_one_of(word, {"if", "else", "for", "while", "do", "switch", "case", "return"})) {
      return Role::Keyword;
    }
    const bool names_type = parse_numeric_type(word) || word.ends_with("_t") ||
                            word.starts_with("atomic_") || typedefs_.contains(word) ||
                            is_one_of(text(index - 1), {"struct", "union", "enum"}) ||
                            is_one_of(word, {"void", "bool", "unsigned", "signed", "const",
                                             "volatile", "global", "__global", "local", "__local",
                                             "constant", "__constant", "private", "__private"});
    return names_type ? Role::TypeWord : Role::Operand;
  }

  Role role_of(size_t index) const {
    if (is_word(index)) return role_of_word(index);
    const std::string_view sign = text(index);
    const Role before = role(index - 1);
    if (sign == ")") {
      if (is_one_of(text(partners_[index] - 1), {"if", "for", "while"})) return Role::Infix;
      const Role opener = role(partners_[index] - 1);
      const bool is_cast =
          before == Role::TypeWord && opener != Role::Operand && opener != Role::TypeWord;
      return is_cast ? Role::Prefix : Role::Operand;
    }
    if (sign == "]") return Role::Operand;
    if (sign == "*" && before == Role::TypeWord) return Role::TypeWord;
    if (sign == "++" || sign == "--") return before == Role::Operand ? before : Role::Prefix;
    const bool may_be_unary = is_one_of(sign, {"+", "-", "*", "&", "!", "~"});
    return may_be_unary && before != Role::Operand ? Role::Prefix : Role::Infix;
  }

  bool wants_blank(size_t index) const {
    const std::string_view before = text(index - 1);
    const std::string_view own = text(index);
    const Role left = role(index - 1);
    if (is_one_of(own, {",", ";", ")", "]", "}", ".", "->"})) return false;
    if (is_one_of(before, {"(", "[", "{", ".", "->"}) || left == Role::Prefix) return false;
    if (own == "(" || own == "[") return left == Role::Keyword || left == Role::Infix;
    if (own == "*") return role(index) != Role::TypeWord;
    return !((own == "++" || own == "--") && left == Role::Operand);
  }

  bool would_fuse(size_t index) const {
    if (is_word(index) && is_word(index - 1)) return true;
    if (is_one_of(text(index), {",", ";", "(", ")"}) || is_one_of(text(index - 1), {"(", ")"})) {
      return false;
    }
    const std::string joined = std::string(text(index - 1)).append(text(index));
    const auto parts = testcase::tokenize(joined);
    return parts.size() != 2 || parts.front().text != text(index - 1);
  }

  const std::vector<testcase::Token>& tokens_;
  const std::vector<size_t>& partners_;
  std::vector<Role> roles_;
  std::unordered_set<std::string_view> typedefs_;
};

}  // namespace

std::vector<bool> blanks_before(const std::vector<testcase::Token>& tokens,
                                const std::vector<size_t>& partners) {
  return Spacer(tokens, partners).run();
}

}  // namespace clhunt::reducer

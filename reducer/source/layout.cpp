#include "reducer/source/layout.hpp"

#include <utility>

#include "reducer/source/parsed_case.hpp"
#include "reducer/source/spacing.hpp"

namespace clhunt::reducer {
namespace {

// Follows the shape of statements by their keywords and brackets alone, so that it also copes
// with text that is not valid.
class Printer {
 public:
  explicit Printer(std::string_view source)
      : source_(source),
        tokens_(testcase::tokenize(source)),
        partners_(pair_brackets(tokens_)),
        blanks_(blanks_before(tokens_, partners_)) {}

  std::string run() {
    while (!at_end()) statement(0, tokens_.size());
    new_line(0);
    return std::move(out_);
  }

 private:
  static constexpr size_t kWrapColumn = 84;
  static constexpr size_t kDeepest = 100;

  bool at_end() const { return next_ >= tokens_.size(); }
  std::string_view peek(size_t ahead = 0) const {
    return next_ + ahead < tokens_.size() ? tokens_[next_ + ahead].text : "";
  }
  bool at_pair(std::string_view opening) const {
    return peek() == opening && partners_[next_] > next_;
  }

  void new_line(size_t depth) {
    if (column_ > 0) out_ += '\n';
    column_ = 0;
    depth_ = depth;
  }

  void write(std::string_view text, bool blank) {
    if (column_ > kWrapColumn && blank && out_.back() == ',') {
      new_line(std::exchange(wrapped_, true) ? depth_ : depth_ + 2);
    }
    const size_t padding = column_ == 0 ? 2 * depth_ : static_cast<size_t>(blank);
    out_.append(padding, ' ').append(text);
    column_ += padding + text.size();
  }

  void token() {
    if (at_end()) return;
    if (!tokens_[next_].in_directive) {
      write(peek(), blanks_[next_]);
      ++next_;
      return;
    }
    const size_t end = directive_end(tokens_, next_);
    new_line(depth_);
    write(Range{range_of(tokens_[next_]).begin, range_of(tokens_[end - 1]).end}.in(source_), false);
    new_line(depth_);
    next_ = end;
  }

  // The next token, and if it opens a bracket, all up to its partner.
  void group() {
    if (at_end()) return;
    const size_t last = tokens_[next_].in_directive ? next_ : std::max(next_, partners_[next_]);
    while (next_ <= last) token();
  }

  void block(size_t depth) {
    const size_t closing = partners_[next_++];
    write("{", true);
    const bool is_empty = next_ == closing;
    while (next_ < closing) statement(depth + 1, closing);
    if (!is_empty) new_line(depth);
    if (next_ == closing) token();
  }

  // Says whether the body had braces.
  bool body(size_t depth, size_t limit) {
    const bool braced = at_pair("{");
    if (braced) {
      block(depth);
    } else if (next_ < limit) {
      statement(depth + 1, limit);
    }
    return braced;
  }

  void controlled(size_t depth, size_t limit) {
    const bool is_if = peek() == "if";
    token();
    if (at_pair("(")) group();
    bool braced = body(depth, limit);
    while (is_if && peek() == "else") {
      if (!braced) new_line(depth);
      token();
      const bool chained = peek() == "if";
      if (chained) {
        token();
        group();
      }
      braced = body(depth, limit);
      if (!chained) break;
    }
  }

  void label(size_t depth, size_t limit) {
    new_line(depth > 0 ? depth - 1 : 0);
    while (next_ < limit && peek() != ":") group();
    if (next_ >= limit) return;
    write(":", false);
    ++next_;
    if (at_pair("{")) block(depth_);
  }

  // A declaration, an expression statement or a function.
  void simple(size_t depth, size_t limit) {
    bool inline_braces = false;
    bool is_record = false;
    while (next_ < limit) {
      const std::string_view word = peek();
      inline_braces = inline_braces || word == "=" || word == "return" || word == "enum";
      if (word == "struct" || word == "union") is_record = true;
      if (word == "(" && next_ > 0 && tokens_[next_ - 1].text != "__attribute__") is_record = false;
      if (at_pair("{") && !inline_braces && depth < kDeepest) {
        block(depth);
        if (!is_record) return;
      } else {
        group();
        if (word == ";") return;
      }
    }
  }

  void statement(size_t depth, size_t limit) {
    new_line(depth);
    wrapped_ = false;
    const std::string_view word = peek();
    if (tokens_[next_].in_directive) {
      token();
      if (depth > 0 && (peek() == "for" || peek() == "while")) statement(depth, limit);
    } else if (depth >= kDeepest) {
      simple(depth, limit);
    } else if (word == "if" || word == "for" || word == "while" || word == "switch") {
      controlled(depth, limit);
    } else if (word == "do") {
      token();
      if (!body(depth, limit)) new_line(depth);
      simple(depth, limit);
    } else if (word == "case" || (tokens_[next_].kind == TokenKind::Identifier && peek(1) == ":")) {
      label(depth, limit);
    } else {
      simple(depth, limit);
    }
  }

  std::string_view source_;
  std::vector<Token> tokens_;
  std::vector<size_t> partners_;
  std::vector<bool> blanks_;
  size_t next_ = 0;
  std::string out_;
  size_t column_ = 0;
  size_t depth_ = 0;
  bool wrapped_ = false;
};

}  // namespace

std::string lay_out(std::string_view source) { return Printer(source).run(); }

}  // namespace clhunt::reducer

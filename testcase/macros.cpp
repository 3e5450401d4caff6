#include "testcase/macros.hpp"

#include <algorithm>
#include <deque>
#include <map>
#include <optional>
#include <vector>

#include "testcase/input_error.hpp"
#include "testcase/limits.hpp"
#include "testcase/tokens.hpp"
#include "testcase/words.hpp"

namespace clhunt::testcase {
namespace {

struct Piece {
  std::string text;
  bool spaced = false;               // white space stands before it
  std::vector<std::string> made_by;  // macros, none of which expands again inside its own result
};
using Pieces = std::deque<Piece>;

Pieces pieces_of(std::string_view text) {
  Pieces pieces;
  size_t end = 0;
  for (const Token& token : tokenize(text)) {
    pieces.push_back({std::string(token.text), token.offset > end});
    end = token.offset + token.text.size();
  }
  return pieces;
}

std::string text_of(const Pieces& pieces) {
  std::string text;
  for (const Piece& piece : pieces) text += (piece.spaced && !text.empty() ? " " : "") + piece.text;
  return text;
}

std::string stringified(const Pieces& pieces) {
  Pieces escaped = pieces;
  for (Piece& piece : escaped) {
    if (!piece.text.starts_with('"') && !piece.text.starts_with('\'')) continue;
    const std::string quoted = quote(piece.text);
    piece.text = quoted.substr(1, quoted.size() - 2);
  }
  return '"' + text_of(escaped) + '"';
}

// Removes `(a, b)` from the front. From the argument at `last` on, commas no longer separate.
std::optional<std::vector<Pieces>> take_arguments(Pieces& rest, size_t last = SIZE_MAX) {
  if (rest.empty() || rest.front().text != "(") return std::nullopt;
  std::vector<Pieces> arguments(1);
  int depth = 0;
  for (rest.pop_front(); !rest.empty(); rest.pop_front()) {
    const std::string& text = rest.front().text;
    depth += text == "(" ? 1 : text == ")" ? -1 : 0;
    if (depth < 0) {
      rest.pop_front();
      break;
    }
    if (text == "," && depth == 0 && arguments.size() <= last) {
      arguments.emplace_back();
    } else {
      arguments.back().push_back(std::move(rest.front()));
    }
  }
  return arguments;
}

class Expansion {
 public:
  Expansion(const MacroLookup& lookup, size_t& work) : lookup_(lookup), work_(work) {}

  Pieces expanded(Pieces rest, size_t depth) {
    charge(rest, depth);
    Pieces done;
    while (!rest.empty()) {
      Piece piece = std::move(rest.front());
      rest.pop_front();
      if (!replace(piece, rest, depth)) done.push_back(std::move(piece));
    }
    return done;
  }

 private:
  using Arguments = std::map<std::string, Pieces>;

  void charge(const Pieces& pieces, size_t depth) {
    for (const Piece& piece : pieces) work_ += 1 + piece.made_by.size() + piece.text.size() / 16;
    if (work_ > kMaxMacroTokens || depth > kMaxIncludeDepth)
      throw InputError("the macros here expand past the reader's limit");
  }

  // If `use` starts the use of a macro, puts the macro's result in front of `rest`.
  bool replace(const Piece& use, Pieces& rest, size_t depth) {
    if (!is_identifier(use.text) || std::ranges::count(use.made_by, use.text) != 0) return false;
    Pieces body = pieces_of(lookup_(use.text));
    if (body.empty()) return false;
    charge(body, depth);
    body.pop_front();
    Arguments arguments;
    if (const auto names = !body.empty() && !body[0].spaced ? take_arguments(body) : std::nullopt) {
      const bool variadic = text_of(names->back()) == "...";
      auto values = take_arguments(rest, variadic ? names->size() - 1 : SIZE_MAX);
      if (!values) return false;
      values->resize(names->size());
      for (size_t index = 0; index < names->size(); ++index) {
        const std::string name = text_of((*names)[index]);
        arguments[name == "..." ? "__VA_ARGS__" : name] = std::move((*values)[index]);
      }
    }
    Pieces result = substituted(body, arguments, depth);
    if (!result.empty()) result.front().spaced = use.spaced;
    for (Piece& piece : result) {
      piece.made_by.insert(piece.made_by.end(), use.made_by.begin(), use.made_by.end());
      piece.made_by.push_back(use.text);
    }
    charge(result, depth);
    for (; !result.empty(); result.pop_back()) rest.push_front(std::move(result.back()));
    return true;
  }

  Pieces substituted(const Pieces& body, const Arguments& arguments, size_t depth) {
    Pieces result;
    bool can_paste = false;  // not onto an empty argument
    for (size_t at = 0; at < body.size(); ++at) {
      if (body[at].text == "##") continue;
      const bool pasted = at > 0 && body[at - 1].text == "##";
      const bool spaced = body[at].spaced;
      const std::string next = at + 1 < body.size() ? body[at + 1].text : "";
      Pieces part = {body[at]};
      if (body[at].text == "#" && arguments.contains(next)) {
        part = {{stringified(arguments.at(body[++at].text))}};
      } else if (const auto found = arguments.find(body[at].text); found != arguments.end()) {
        part = pasted || next == "##" ? found->second : expanded(found->second, depth + 1);
      }
      charge(part, depth);
      const bool pastes = pasted && can_paste;
      can_paste = pastes || !part.empty();
      if (part.empty()) continue;
      part.front().spaced = spaced && !pasted;
      if (pastes) result.back().text += part.front().text;
      result.insert(result.end(), part.begin() + (pastes ? 1 : 0), part.end());
    }
    return result;
  }

  const MacroLookup& lookup_;
  size_t& work_;
};

}  // namespace

std::string_view macro_name(std::string_view definition) {
  return take_word(definition, " \t\r\n\\(/\"<");
}

std::string definition_of(const Option& option) {
  const size_t equals = option.value.find('=');
  if (equals == std::string::npos) return option.value + " 1";
  return option.value.substr(0, equals) + ' ' + option.value.substr(equals + 1);
}

std::string MacroExpander::expand(std::string_view text, const MacroLookup& lookup) {
  return text_of(Expansion(lookup, work_).expanded(pieces_of(text), 0));
}

}  // namespace clhunt::testcase

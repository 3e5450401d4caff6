#include "runner/signature.hpp"

#include <algorithm>
#include <regex>
#include <set>

#include "testcase/words.hpp"

namespace clhunt::runner {
namespace {

constexpr char kNameMark = '+';
constexpr size_t kLongestLackingName = 64;
constexpr size_t kLongestComplaint = 4096;  // std::regex recurses for each character
constexpr size_t kLogSearched = 65536;      // at its start, and at its end

using Names = std::set<std::string>;

std::regex in_any_case(const char* pattern) { return std::regex(pattern, std::regex::icase); }

// The first group of each match.
Names captures_of(const std::regex& pattern, const std::string& text) {
  return {std::sregex_token_iterator(text.begin(), text.end(), pattern, 1),
          std::sregex_token_iterator()};
}

std::string intrinsic_stem(const std::string& name) {
  static const std::regex kTypes(R"(\.(((nx)?v\d+)?(b?f|i|p)\d\w*|\d+)(?=\.|$)|\.$)");
  return std::regex_replace(name, kTypes, "");
}

// _Z20convert_int4_sat_rteDv4_f gives convert_T_sat_rtX.
std::string symbol_stem(std::string name) {
  static const std::regex kVectorVariant(R"(^_ZGV[a-zA-Z][NM]\d+[a-z0-9]*_)");
  static const std::regex kMangled(R"(^_ZL?(\d{1,3})(\w+))");
  static const std::regex kType(
      R"(_(u?(char|short|int|long)|half|float|double|(v\d+)?[fiu](8|16|32|64))\d*(?=_|$))");
  // In exp2, log2, atan2, shuffle2 and mul24 the number is no width.
  static const std::regex kWidth(
      R"((exp2|log2|atan2|shuffle2)(?=_|$)|([a-zA-Z])(?:2|3|4|8|16|32|64)(?=_|$))");
  static const std::regex kRounding("_rt[enpz]$");
  name = std::regex_replace(name, kVectorVariant, "");
  if (std::smatch parts; std::regex_match(name, parts, kMangled))
    name = parts.str(2).substr(0, std::stoul(parts.str(1)));
  name = std::regex_replace(name, kRounding, "_rtX");
  return std::regex_replace(std::regex_replace(name, kType, "_T"), kWidth, "$1$2");
}

// `complaint` is the part of `line` from the words that say that something is lacking.
Names names_in(const std::string& line, const std::string& complaint) {
  static const std::regex kIntrinsic(R"((?:^|[^\w./])(llvm\.[a-z][\w.]*))");
  static const std::regex kList = in_any_case(R"(^not found: \[([^\]]*))");
  static const std::regex kWord(R"(([A-Za-z_]\w*))");
  static const std::regex kMangled(R"(\b(_Z(?:L?\d|GV)\w+))");
  static const std::regex kSymbol = in_any_case(
      R"(^(?:undefined|unresolved|.{3,9} find)(?: \w+)? (?:symbol|reference to|function))"
      R"([: ]+[`'"]?([a-z_]\w*))");
  static const std::regex kNirName = in_any_case(R"((?:intrinsic[^@]*@|nir_op )(\w+))");
  static const std::regex kDagNode(R"(^Cannot select: \w+: \S+ = ([\w:]+))");
  static const std::regex kOpcode =
      in_any_case(R"(\b(?:opcode|op|instruction|intrinsic|operation|built-?in)[ :#=(]+)"
                  R"((0x[0-9a-f]{1,4}|\d{1,5})(?!\w| +[%s]))");
  Names names;
  for (const std::string& name : captures_of(kIntrinsic, line)) names.insert(intrinsic_stem(name));
  if (!names.empty()) return names;

  std::smatch list;
  Names symbols = std::regex_search(complaint, list, kList) ? captures_of(kWord, list.str(1))
                                                            : captures_of(kMangled, complaint);
  if (symbols.empty()) symbols = captures_of(kSymbol, complaint);
  for (const std::string& symbol : symbols) names.insert(symbol_stem(symbol));
  if (names.empty()) names = captures_of(kNirName, complaint);
  if (names.empty()) names = captures_of(kDagNode, complaint);
  return names.empty() ? captures_of(kOpcode, complaint) : names;
}

Names names_lacking_in(std::string_view whole_line) {
  static const std::regex kLack = in_any_case(
      "(cannot|can't|could not|unable to|failed to) (yet )?(select|find|resolve|lower|legalize|"
      "translate)|not (yet )?(found|implemented|supported)|un(defined|resolved|known|supported|"
      "implemented|handled|recogni[sz]ed|expected)");
  static const std::regex kHarmless = in_any_case("(warning|remark|note):");
  // What follows these is the kernel's own text.
  static const std::regex kOwnWords = in_any_case("in (function|kernel)| //");
  const std::string line(whole_line.substr(0, kLongestComplaint));
  // Clang writes <unknown> for a place that it does not know.
  const size_t place = line.find("<unknown>");
  const auto from = line.begin() + static_cast<ptrdiff_t>(place == line.npos ? 0 : place + 2);
  std::smatch found;
  if (!std::regex_search(from, line.end(), found, kLack) || std::regex_search(line, kHarmless))
    return {};
  std::string complaint(found[0].first, line.end());
  if (std::regex_search(complaint, found, kOwnWords))
    complaint.resize(static_cast<size_t>(found.position()));
  return names_in(line, complaint);
}

std::string_view name_in(std::string_view signature) {
  return signature.substr(std::min(signature.find(kNameMark), signature.size()));
}

// Clang quotes a type as 'int *', or as 'T' (aka 'struct T'). A plain name may tell the cause.
std::string without_quoted_types(const std::string& message) {
  static const std::regex kQuoted(R"('(\w+)'(?! \((?:aka|vector of) ))"
                                  R"(|'[^']*'(?: \((?:aka '[^']*'|vector of [^)]*)\))?)");
  return std::regex_replace(message, kQuoted, "'$1'");
}

}  // namespace

std::string lacking_name(std::string_view log) {
  Names names;
  const size_t head = std::min(log.size(), kLogSearched);
  for (std::string_view part :
       {log.substr(0, head), log.substr(log.size() - (log.size() > head ? head : 0))}) {
    while (!part.empty()) names.merge(names_lacking_in(testcase::take_line(part)));
  }
  return names.empty() ? "" : names.begin()->substr(0, kLongestLackingName);
}

std::string add_lacking_name(Result& failure, std::string_view log) {
  std::string name = lacking_name(log);
  if (name.empty()) return name;
  failure.signature += kNameMark + name;
  failure.signature_tells_cause = true;
  return name;
}

bool is_same_complaint(const Result& a, const Result& b) {
  if (a.outcome != b.outcome || a.culprit != b.culprit) return false;
  if (!name_in(a.signature).empty() || !name_in(b.signature).empty()) {
    // A driver may mention one name in every run, so it must also stop in the same place.
    const auto place = [](std::string_view title) { return title.substr(0, title.find(": ")); };
    return name_in(a.signature) == name_in(b.signature) && place(a.title) == place(b.title);
  }
  return a.outcome == Outcome::BuildError && a.title.find('\'') != std::string::npos &&
         without_quoted_types(a.title) == without_quoted_types(b.title);
}

bool covers(std::string_view stored, std::string_view present) {
  if (name_in(stored).empty()) return stored == present.substr(0, present.find(kNameMark));
  // A build error's hash is that of its message, which changes with the other names that it lists.
  const auto is_build_error = [](std::string_view signature) {
    return signature.starts_with(name_of(Outcome::BuildError));
  };
  return stored == present ||
         (is_build_error(stored) && is_build_error(present) && name_in(stored) == name_in(present));
}

}  // namespace clhunt::runner

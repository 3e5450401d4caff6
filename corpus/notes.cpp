#include "corpus/notes.hpp"

#include <algorithm>

#include "corpus/locked_edit.hpp"
#include "testcase/encoding.hpp"
#include "testcase/header_lines.hpp"
#include "testcase/input_error.hpp"

namespace clhunt::corpus {
namespace {

// A new note goes below the last of the notes that open the header.
void splice_note(std::string& text, const testcase::Header& header, const Note& note) {
  const auto old = std::ranges::find(header.lines, note.key, &testcase::HeaderLine::name);
  size_t begin = header.begin;
  for (const testcase::HeaderLine& line : header.lines) {
    if (line.key && line.key != testcase::Key::Version) break;
    begin = line.end;
  }
  size_t end = begin;
  if (old != header.lines.end()) {
    if (testcase::parse_free_text(old->text) == note.text) return;
    begin = old->begin;
    end = old->end;
  }
  const std::string line = note.text.empty() ? ""
                                             : testcase::format_header_line(
                                                   note.key, testcase::format_free_text(note.text));
  text.replace(begin, end - begin,
               testcase::with_line_ends(line, testcase::line_end_at(text, header.begin)));
}

}  // namespace

bool set_notes(const std::filesystem::path& file, const std::vector<Note>& notes) {
  return edit_text_file(file, [&](std::string& text) {
    for (const Note& note : notes) {
      const testcase::Header header = testcase::find_header(text);
      if (header.lines.empty()) throw InputError(file.string() + " has no header to hold a note");
      splice_note(text, header, note);
    }
  });
}

}  // namespace clhunt::corpus

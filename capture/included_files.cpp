#include <fcntl.h>

#include "capture/programs.hpp"
#include "process/scratch_folder.hpp"
#include "testcase/encoding.hpp"
#include "testcase/files.hpp"
#include "testcase/includes.hpp"
#include "testcase/input_error.hpp"
#include "testcase/options.hpp"

namespace clhunt::capture {
namespace {

// Relative names must lead where they lead the driver.
class WorkingIn {
 public:
  explicit WorkingIn(const std::string& folder) : before_(::open(".", O_PATH | O_CLOEXEC)) {
    has_moved_ = before_.is_open() && ::chdir(folder.c_str()) == 0;
  }
  ~WorkingIn() { has_moved_ = has_moved_ && ::fchdir(before_.get()) != 0; }

 private:
  process::Descriptor before_;
  bool has_moved_ = false;
};

// Gives the folder in which the source stands beside the headers of clCompileProgram.
std::filesystem::path write_headers(const std::vector<protocol::Header>& headers,
                                    const std::filesystem::path& scratch) {
  const std::filesystem::path folder = scratch / "1/2/3/4";  // room for names that start with ../
  testcase::create_folder(folder);
  for (const protocol::Header& header : headers) {
    const std::filesystem::path file = (folder / header.name).lexically_normal();
    if (!file.native().starts_with(scratch.native() + '/'))
      throw InputError("the name of the header " + header.name + " leads outside its folder");
    testcase::create_folder(file.parent_path());
    // Of several with one name, the first counts.
    if (!std::filesystem::exists(file)) testcase::write_file(file, header.text);
  }
  return folder;
}

}  // namespace

SourceText with_includes(const protocol::FromSource& request, std::vector<std::string>& remarks) {
  KernelRun run{.source = request.text, .options = request.options};
  if (run.source.starts_with(testcase::kUtf8Mark)) run.source.erase(0, testcase::kUtf8Mark.size());
  try {
    std::optional<process::ScratchFolder> scratch;
    std::filesystem::path folder = ".";
    KernelRun whole = run;
    if (!request.headers.empty()) {
      folder = write_headers(request.headers, scratch.emplace().path());
      whole.options = "-I \"" + folder.string() + "\" " + whole.options;
    }
    const WorkingIn moved(request.folder);
    testcase::inline_includes(whole, folder / "source.cl");
    run = std::move(whole);
  } catch (const InputError& error) {
    remarks.push_back(std::string("The included files were not copied in: ") + error.what());
  }
  return {std::move(run.source), std::move(run.options)};
}

}  // namespace clhunt::capture

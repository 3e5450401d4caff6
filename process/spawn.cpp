#include "process/spawn.hpp"

#include <fcntl.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <csignal>
#include <future>
#include <sstream>
#include <utility>

// Boost 1.81's Process headers use these without including them.
#include <boost/optional.hpp>
#include <boost/type_traits/decay.hpp>
#include <boost/type_traits/is_convertible.hpp>

#define BOOST_PROCESS_V2_USE_STD_FS
#define BOOST_PROCESS_USE_STD_FS
#include <boost/asio/post.hpp>
#include <boost/asio/thread_pool.hpp>
#include <boost/process/v2/process.hpp>

#include "process/channel.hpp"

namespace clhunt::process {
namespace {

namespace bp = boost::process::v2;

std::filesystem::path find_program(const std::filesystem::path& program) {
  const auto runnable = [](const std::filesystem::path& path) {
    return ::access(path.c_str(), X_OK) == 0 && !std::filesystem::is_directory(path);
  };
  if (program.has_parent_path()) {
    if (runnable(program)) return std::filesystem::absolute(program);
  } else {
    const char* search_path = std::getenv("PATH");
    std::istringstream folders(search_path != nullptr ? search_path : "/usr/bin:/bin");
    for (std::string folder; std::getline(folders, folder, ':');) {
      if (runnable(folder / program)) return std::filesystem::absolute(folder / program);
    }
  }
  throw std::runtime_error("cannot run " + program.string() + ": not found, or not executable");
}

std::vector<std::string> merged_environment(const std::vector<std::string>& changes) {
  std::vector<std::string> entries;
  for (char** entry = environ; *entry != nullptr; ++entry) entries.emplace_back(*entry);
  for (const std::string& change : changes) {
    const size_t equals = change.find('=');
    const std::string prefix = change.substr(0, equals) + '=';
    std::erase_if(entries, [&](const std::string& entry) { return entry.starts_with(prefix); });
    if (equals != std::string::npos) entries.push_back(change);
  }
  return entries;
}

// A Boost.Process initialiser: on_exec_setup runs between fork and exec.
struct ChildSetup {
  ChildEnds ends;
  const char* folder;
  const char* const* environment;
  pid_t parent;

  template <typename Launcher>
  bp::error_code on_setup(Launcher& launcher, const bp::filesystem::path& /*program*/,
                          const char* const*& /*arguments*/) const {
    launcher.env = environment;
    launcher.fd_whitelist.push_back(kChannelDescriptor);
    return {};
  }

  template <typename Launcher>
  bp::error_code on_exec_setup(Launcher& /*launcher*/, const bp::filesystem::path& /*program*/,
                               const char* const*& /*arguments*/) const {
    sigset_t none;
    sigemptyset(&none);
    // The channel's end may already be number 3, and dup2 would then leave it close-on-exec.
    const bool ready =
        ::setpgid(0, 0) == 0 && ::prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && ::getppid() == parent &&
        ::sigprocmask(SIG_SETMASK, &none, nullptr) == 0 &&
        ::dup2(::open("/dev/null", O_RDONLY), STDIN_FILENO) >= 0 &&
        ::dup2(ends.out, STDOUT_FILENO) >= 0 && ::dup2(ends.err, STDERR_FILENO) >= 0 &&
        ::dup2(ends.channel, kChannelDescriptor) >= 0 &&
        ::fcntl(kChannelDescriptor, F_SETFD, 0) == 0 && (*folder == '\0' || ::chdir(folder) == 0);
    if (!ready) ::_exit(126);
    return {};
  }
};

// The kernel sends the parent-death signal when the *thread* that forked ends, so all children
// come from one thread that never does.
boost::asio::thread_pool& forking_thread() {
  static auto* const pool = new boost::asio::thread_pool(1);
  return *pool;
}

}  // namespace

int spawn(const Command& command, ChildEnds ends) {
  const bp::filesystem::path program = find_program(command.program).string();
  const std::vector<std::string> entries = merged_environment(command.environment);
  std::vector<const char*> environment;
  environment.reserve(entries.size() + 1);
  for (const std::string& entry : entries) environment.push_back(entry.c_str());
  environment.push_back(nullptr);

  std::packaged_task<int()> start([&] {
    bp::process child(forking_thread().get_executor(), program, command.arguments,
                      ChildSetup{ends, command.folder.c_str(), environment.data(), ::getpid()});
    const int pid = child.id();
    child.detach();
    return pid;
  });
  std::future<int> started = start.get_future();
  boost::asio::post(forking_thread(), std::move(start));
  return started.get();
}

}  // namespace clhunt::process

#include "process/spawn.hpp"

#include <fcntl.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <csignal>
#include <future>
#include <utility>

// Boost 1.81's Process headers use these without including them.
#include <boost/optional.hpp>
#include <boost/type_traits/decay.hpp>
#include <boost/type_traits/is_convertible.hpp>
#include <boost/type_traits/remove_pointer.hpp>

#define BOOST_PROCESS_V2_USE_STD_FS
#define BOOST_PROCESS_USE_STD_FS
#include <boost/asio/post.hpp>
#include <boost/asio/thread_pool.hpp>
#include <boost/process/v2/environment.hpp>
#include <boost/process/v2/impl/environment.ipp>
#include <boost/process/v2/process.hpp>
#include <boost/process/v2/stdio.hpp>

#include "process/channel.hpp"

namespace clhunt::process {
namespace {

namespace bp = boost::process::v2;

std::filesystem::path find_program(const std::filesystem::path& program) {
  const std::filesystem::path found = place_of(program);
  if (::access(found.c_str(), X_OK) != 0 || std::filesystem::is_directory(found))
    throw std::runtime_error("cannot run " + program.string() + ": not found, or not executable");
  return std::filesystem::absolute(found);
}

std::vector<std::string> merged_environment(const std::vector<std::string>& changes) {
  std::vector<std::string> entries;
  for (const auto entry : bp::environment::current()) entries.emplace_back(entry.c_str());
  for (const std::string& change : changes) {
    const size_t equals = change.find('=');
    const std::string prefix = change.substr(0, equals) + '=';
    std::erase_if(entries, [&](const std::string& entry) { return entry.starts_with(prefix); });
    if (equals != std::string::npos) entries.push_back(change);
  }
  return entries;
}

// A Boost.Process initialiser: on_exec_setup runs between fork and exec. The library's own
// bind_fd cannot pass the channel, since in Boost 1.81 its on_setup lacks a return statement.
struct ChildSetup {
  int channel;
  const char* folder;
  pid_t parent;

  template <typename Launcher>
  bp::error_code on_setup(Launcher& launcher, const bp::filesystem::path& /*program*/,
                          const char* const*& /*arguments*/) const {
    launcher.fd_whitelist.push_back(kChannelDescriptor);
    return {};
  }

  template <typename Launcher>
  bp::error_code on_exec_setup(Launcher& /*launcher*/, const bp::filesystem::path& /*program*/,
                               const char* const*& /*arguments*/) const {
    sigset_t none;
    sigemptyset(&none);
    // The channel's end may already be number 3, and dup2 would then leave it close-on-exec.
    const bool ready = ::setpgid(0, 0) == 0 && ::prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 &&
                       ::getppid() == parent && ::sigprocmask(SIG_SETMASK, &none, nullptr) == 0 &&
                       ::dup2(channel, kChannelDescriptor) >= 0 &&
                       ::fcntl(kChannelDescriptor, F_SETFD, 0) == 0 &&
                       (*folder == '\0' || ::chdir(folder) == 0);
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

std::filesystem::path place_of(const std::filesystem::path& program) {
  return program.has_parent_path() ? program : bp::environment::find_executable(program);
}

int spawn(const Command& command, ChildEnds ends) {
  const std::filesystem::path program = find_program(command.program);
  const std::vector<std::string> environment = merged_environment(command.environment);
  std::packaged_task<int()> start([&] {
    bp::process child(forking_thread().get_executor(), program, command.arguments,
                      bp::process_environment(environment),
                      bp::process_stdio{nullptr, ends.out, ends.err},
                      ChildSetup{ends.channel, command.folder.c_str(), ::getpid()});
    const int pid = child.id();
    child.detach();
    return pid;
  });
  std::future<int> started = start.get_future();
  boost::asio::post(forking_thread(), std::move(start));
  return started.get();
}

}  // namespace clhunt::process

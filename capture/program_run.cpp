#include "capture/program_run.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <spawn.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <chrono>
#include <csignal>
#include <list>
#include <set>

#include "capture/socket.hpp"
#include "process/child.hpp"
#include "process/scratch_folder.hpp"
#include "testcase/input_error.hpp"

namespace clhunt::capture {
namespace {

using Clock = std::chrono::steady_clock;
using process::Descriptor;

// For a process to end after an interrupt, and for one that was left behind to load the layer.
constexpr std::chrono::seconds kGrace{3};
constexpr int kLifelineDescriptor = 799;

// While it lives, these signals are read from a descriptor.
class CaughtSignals {
 public:
  CaughtSignals() {
    sigset_t caught;
    sigemptyset(&caught);
    for (const int signal : {SIGINT, SIGTERM, SIGQUIT, SIGCHLD}) sigaddset(&caught, signal);
    struct sigaction hang_up{};
    ::sigaction(SIGHUP, nullptr, &hang_up);
    if (hang_up.sa_handler != SIG_IGN) sigaddset(&caught, SIGHUP);
    std::signal(SIGCHLD, SIG_DFL);
    ::sigprocmask(SIG_BLOCK, &caught, &before);
    descriptor = Descriptor(::signalfd(-1, &caught, SFD_CLOEXEC | SFD_NONBLOCK));
  }
  ~CaughtSignals() {
    while (take()) continue;
    ::sigprocmask(SIG_SETMASK, &before, nullptr);
  }

  std::optional<signalfd_siginfo> take() const {
    signalfd_siginfo info{};
    if (::read(descriptor.get(), &info, sizeof info) <= 0) return std::nullopt;
    return info;
  }

  sigset_t before{};
  Descriptor descriptor;
};

// The first layer stands nearest to the driver, so ours sees what any others make of a call.
std::vector<std::string> environment_with_layer(const std::string& folder) {
  std::string layers = process::helper_path("clhunt-layer.so");
  if (!std::filesystem::exists(layers)) throw InputError("cannot find " + layers);
  if (layers.find(':') != std::string::npos)
    throw InputError("OPENCL_LAYERS cannot name " + layers + ", since that has a colon in it");
  const char* others = std::getenv("OPENCL_LAYERS");
  if (others != nullptr && *others != '\0') layers = layers + ':' + others;
  const std::string own = std::string(protocol::kFolderVariable) + '=';
  std::vector<std::string> settings;
  for (char** each = environ; *each != nullptr; ++each) {
    const std::string_view setting = *each;
    if (!setting.starts_with("OPENCL_LAYERS=") && !setting.starts_with(own))
      settings.emplace_back(setting);
  }
  settings.insert(settings.end(), {"OPENCL_LAYERS=" + layers, own + folder});
  return settings;
}

std::vector<char*> pointers_to(std::vector<std::string>& words) {
  std::vector<char*> pointers(words.size() + 1);
  std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
  return pointers;
}

int start_program(const Options& options, const std::string& folder, const sigset_t& mask,
                  int lifeline) {
  std::vector<std::string> words = options.command;
  std::vector<std::string> settings = environment_with_layer(folder);
  posix_spawn_file_actions_t actions;
  posix_spawnattr_t attributes;
  ::posix_spawn_file_actions_init(&actions);
  ::posix_spawnattr_init(&attributes);
  ::posix_spawnattr_setsigmask(&attributes, &mask);
  ::posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
  if (options.keeps_stdout_free)
    ::posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
  const Descriptor inherited(::fcntl(lifeline, F_DUPFD, kLifelineDescriptor));
  pid_t pid = 0;
  const int error = ::posix_spawnp(&pid, words.at(0).c_str(), &actions, &attributes,
                                   pointers_to(words).data(), pointers_to(settings).data());
  ::posix_spawn_file_actions_destroy(&actions);
  ::posix_spawnattr_destroy(&attributes);
  if (error == 0) return pid;
  throw InputError(
      fmt::format("cannot run {}: {}", words[0], std::generic_category().message(error)));
}

class ProgramRun {
 public:
  ProgramRun(const Options& options, const Service& service)
      : options_(options), service_(service), listener_(listen_in(scratch_.path())) {
    std::array<int, 2> ends{};
    if (::pipe2(ends.data(), O_CLOEXEC) != 0)
      throw std::system_error(errno, std::generic_category(), "cannot make a pipe");
    lifeline_ = Descriptor(ends[0]);
    program_ = start_program(options, scratch_.path(), signals_.before, Descriptor(ends[1]).get());
  }

  Ending run() {
    // Once all is over, one more round takes what has come meanwhile.
    while (poll_once(is_over() ? 0 : 100) ? !is_out_of_time() : !is_over()) end_hung_processes();
    ending_->was_killed = has_killed_;
    return *ending_;
  }

 private:
  struct Connection {
    Descriptor socket;
    int pid = 0;
    protocol::StepId step_at_interrupt = protocol::StepId::None;
  };

  bool is_past_grace() const { return Clock::now() > last_event_ + kGrace; }
  bool has_gone_wrong() const { return ending_ && (is_interrupted_ || !ending_->succeeded()); }
  bool is_out_of_time() const { return has_gone_wrong() && is_past_grace() && !is_judging_; }
  bool is_over() const {
    if (!ending_ || !connections_.empty()) return is_out_of_time();
    return has_gone_wrong() || !lifeline_.is_open() || is_past_grace();
  }

  // False if nothing has happened.
  bool poll_once(int milliseconds) {
    std::vector<pollfd> watched = {
        {signals_.descriptor.get(), POLLIN}, {listener_.get(), POLLIN}, {lifeline_.get(), 0}};
    for (const Connection& each : connections_) watched.push_back({each.socket.get(), POLLIN});
    if (::poll(watched.data(), watched.size(), milliseconds) <= 0) return false;
    auto connection = connections_.begin();
    for (size_t at = 3; at < watched.size(); ++at) {
      const bool is_open = watched[at].revents == 0 || serve(*connection);
      connection = is_open ? std::next(connection) : connections_.erase(connection);
    }
    if (watched[2].revents != 0) lifeline_ = {};
    if (watched[1].revents != 0) accept_connection();
    if (watched[0].revents != 0) take_signals();
    return true;
  }

  bool serve(const Connection& connection) try {
    service_.serve({connection.socket.get(), connection.pid});
    return true;
  } catch (const Disconnected&) {
    if (ending_ && !has_gone_wrong()) last_event_ = Clock::now();
    return false;
  }

  void accept_connection() {
    Descriptor socket(::accept4(listener_.get(), nullptr, nullptr, SOCK_CLOEXEC));
    ucred peer{};
    socklen_t size = sizeof peer;
    if (::getsockopt(socket.get(), SOL_SOCKET, SO_PEERCRED, &peer, &size) != 0) return;
    connections_.push_back({std::move(socket), peer.pid});
    service_.on_connection();
  }

  void take_signals() {
    while (const auto info = signals_.take()) {
      if (info->ssi_signo != SIGCHLD) interrupt(*info);
    }
    int status = 0;
    if (ending_ || ::waitpid(program_, &status, WNOHANG) != program_) return;
    ending_ =
        WIFSIGNALED(status) ? Ending{.signal = WTERMSIG(status)} : Ending{WEXITSTATUS(status)};
    if (!is_judging_) last_event_ = Clock::now();
  }

  // The terminal signals our whole process group, and a process may have signalled only us.
  void interrupt(const signalfd_siginfo& info) {
    std::set<int> processes = {ending_ ? 0 : program_};
    for (Connection& each : connections_) {
      processes.insert(each.pid);
      if (!is_judging_) each.step_at_interrupt = service_.oldest_step(each.pid);
    }
    for (const int pid : processes) {
      if (pid > 0 && (info.ssi_code != SI_KERNEL || ::getpgid(pid) != ::getpgrp()))
        ::kill(pid, static_cast<int>(info.ssi_signo));
    }
    if (!is_judging_) last_event_ = Clock::now();
    is_interrupted_ = is_judging_ = true;
  }

  // A program with a handler of its own cannot act on an interrupt while the driver hangs.
  void end_hung_processes() {
    if (!is_past_grace()) return;
    if (ending_ && !has_gone_wrong() && !is_over() && !std::exchange(has_told_, true) &&
        options_.on_outlived)
      options_.on_outlived();
    if (!std::exchange(is_judging_, false)) return;
    for (const Connection& each : connections_) {
      if (each.pid > 0 && each.step_at_interrupt != protocol::StepId::None &&
          each.step_at_interrupt == service_.oldest_step(each.pid))
        has_killed_ |= ::kill(each.pid, SIGKILL) == 0;
    }
  }

  const Options& options_;
  const Service& service_;
  process::ScratchFolder scratch_;
  Descriptor listener_;
  CaughtSignals signals_;
  Descriptor lifeline_;  // a pipe that ends with the last process to have inherited it
  int program_ = 0;
  std::list<Connection> connections_;
  std::optional<Ending> ending_;
  Clock::time_point last_event_;
  bool is_interrupted_ = false;
  bool is_judging_ = false;  // whether the interrupted processes hang
  bool has_killed_ = false;
  bool has_told_ = false;
};

}  // namespace

Ending run_program(const Options& options, const Service& service) {
  return ProgramRun(options, service).run();
}

}  // namespace clhunt::capture

// The calls of a host-API program as C statements, on top of c_api_runtime.hpp.
#pragma once

#include <map>
#include <set>
#include <utility>

#include "testcase/api/program.hpp"

namespace clhunt::testcase {

// For the shared calls, or for one thread's.
class CCallWriter {
 public:
  explicit CCallWriter(std::string indent) : indent_(std::move(indent)) {}

  // Tells it of an object that another writer makes.
  void know(const api::Call& call);
  void add(const api::Call& call, size_t index);
  void line(const std::string& statement) { statements_ += indent_ + statement + '\n'; }
  // Waits for the commands, and releases the objects.
  void end();

  const std::vector<std::string>& declarations() const { return declarations_; }
  // Those written since the last call of this.
  std::string take_statements() { return std::exchange(statements_, {}); }

 private:
  void create(const api::Call& call);
  void create_storage(const api::Call& call);
  void command(const api::Call& call, size_t index);
  void transfer(const api::Call& call, size_t index, const std::string& events);
  void compute(const api::Call& call, const std::string& events);
  void map_or_unmap(const api::Call& call, const std::string& events);
  void host_call(const api::Call& call);
  void defer(const api::Call& call);
  std::string set_memory(int position, const std::string& name) const;
  void take_back(size_t index);
  void release(const std::string& name);

  std::string indent_;
  std::string statements_;
  std::vector<std::string> declarations_;
  std::vector<std::string> clean_up_;
  std::set<std::string> live_;
  std::set<std::string> images_;
  std::set<std::string> svm_;
  bool has_context_ = false;
  bool has_deferred_ = false;
  std::set<std::string> unfinished_queues_;
  std::set<size_t> loans_;
  std::map<std::string, api::Call> maps_;
};

}  // namespace clhunt::testcase

#include "capture/step_files.hpp"

#include <algorithm>
#include <system_error>

#include "capture/socket.hpp"
#include "process/wire.hpp"

namespace clhunt::capture {
namespace {

constexpr size_t kMostRemarks = 40;
constexpr size_t kRetiredLaunches = 8;

std::vector<CaseFolder::Held> files_of(const Step& step) {
  std::vector<CaseFolder::Held> files = step.data;
  if (step.text) files.push_back(step.text);
  return files;
}

// The layer has the bytes, so it writes them.
int have_stored(const protocol::Store& order, const Peer& peer) {
  send_message(peer.socket, process::encode(protocol::Reply(order)));
  return process::decode<int>(receive_message(peer.socket)).value();
}

}  // namespace

void add_remark(std::vector<std::string>& remarks, std::string remark) {
  if (remarks.size() > kMostRemarks || std::ranges::count(remarks, remark) != 0) return;
  remarks.push_back(remarks.size() < kMostRemarks ? std::move(remark)
                                                  : "There is more of the kind");
}

void StepFiles::note_fault(const std::exception& error) {
  if (!std::exchange(report_.has_fault, true))
    report_.remarks.push_back(std::string("The capture is incomplete: ") + error.what());
}

bool StepFiles::make_room(uint64_t bytes) {
  while (!folder_.has_room_for(bytes) && !retired_.empty()) retired_.pop_front();
  if (folder_.has_room_for(bytes)) return true;
  add_remark(report_.remarks, "Some cases or their data did not fit into --disk");
  return false;
}

bool StepFiles::add_module(Step& step, const Program::Module& module) {
  CaseFolder::Held file = modules_[module.digest].lock();
  if (!file && !make_room(module.bytes.size())) return false;
  if (!file) modules_[module.digest] = file = folder_.write_module(module.digest, module.bytes);
  if (std::ranges::count(step.data, file) == 0) step.data.push_back(file);
  return true;
}

void StepFiles::write_case(Step& step) try {
  const Program& program = programs_[step.program];
  if (!program.has_source_of(step.facts.kernel)) return;
  if (program.module && !add_module(step, *program.module)) return;
  const std::string text = case_text(step, program);
  if (step.text || make_room(text.size())) folder_.write_case(step.text, step.file_name, text);
} catch (const std::system_error& error) {
  note_fault(error);
}

bool StepFiles::add_data(Step& step, const std::vector<const protocol::Block*>& blocks,
                         const Peer& peer) try {
  // What is there is held first, so that making room does not remove it.
  std::vector<CaseFolder::Held> files(blocks.size());
  for (size_t at = 0; at < blocks.size(); ++at) files[at] = folder_.find_data(blocks[at]->digest);
  for (size_t at = 0; at < blocks.size(); ++at) {
    const protocol::Block& block = *blocks[at];
    if (!files[at]) files[at] = folder_.find_data(block.digest);
    if (files[at]) continue;
    if (!make_room(block.size)) return false;
    files[at] = folder_.write_data(
        block, [&](const std::string& path) { return have_stored({block.digest, path}, peer); });
  }
  step.data.insert(step.data.end(), files.begin(), files.end());
  return true;
} catch (const std::system_error& error) {
  // A full disk may have room once the data of earlier launches has gone.
  if (!retired_.empty()) {
    retired_.clear();
    return add_data(step, blocks, peer);
  }
  note_fault(error);
  return false;
}

bool StepFiles::keep_if_room(Step& step) {
  if (folder_.may_keep(files_of(step))) {
    folder_.keep(files_of(step));
    return true;
  }
  add_remark(report_.remarks,
             "Some cases or outputs were not kept, since they may fill only half of --disk");
  return false;
}

void StepFiles::keep(Step& step) {
  write_case(step);
  if (step.text) folder_.keep(files_of(step));
}

void StepFiles::retire(Step step) {
  step.text.reset();
  last_build_.reset();
  if (!step.launch) {
    last_build_ = std::move(step);
    return;
  }
  retired_.push_back(std::move(step));
  if (retired_.size() > kRetiredLaunches) retired_.pop_front();
}

std::optional<Step> StepFiles::take_last(bool only_launches) {
  if (last_build_ && !only_launches) return std::move(last_build_);
  if (retired_.empty()) return std::nullopt;
  return std::move(retired_.back());
}

}  // namespace clhunt::capture

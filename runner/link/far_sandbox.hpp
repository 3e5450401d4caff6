#pragma once

#include "runner/link/far_side.hpp"

namespace clhunt::runner::link {

// Stands for a LocalSandbox on the far side, which enforces the limits and takes the stacks.
class FarSandbox final : public Sandbox {
 public:
  FarSandbox(std::shared_ptr<FarSide> far, const Prisoner& prisoner, const Limits& limits);
  ~FarSandbox() override;

  bool is_running() override { return is_running_ && link_->is_usable(); }
  Ending request(const protocol::Request& message, Phase phase, const Limits& limits) override {
    return step({message, phase}, limits);
  }
  Ending await_ending(Phase phase, const Limits& limits) override {
    return step({std::nullopt, phase}, limits);
  }
  Seconds cpu_used() const override { return cpu_; }
  size_t resident_bytes() const override { return resident_bytes_; }

 private:
  Ending step(Step order, const Limits& limits);

  std::shared_ptr<FarSide> far_;
  std::unique_ptr<Link> link_;
  bool is_running_ = true;
  Seconds cpu_{0};
  size_t resident_bytes_ = 0;
};

}  // namespace clhunt::runner::link

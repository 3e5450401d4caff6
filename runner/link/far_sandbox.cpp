#include "runner/link/far_sandbox.hpp"

#include "runner/onlooker.hpp"

namespace clhunt::runner::link {

FarSandbox::FarSandbox(std::shared_ptr<FarSide> far, const Prisoner& prisoner, const Limits& limits)
    : far_(std::move(far)), link_(far_->take_link(limits)) {
  link_->ask<Started>(Start{prisoner}, limits);
}

FarSandbox::~FarSandbox() {
  try {
    link_->ask<Started>(Start{}, {});
    far_->put_back(std::move(link_));
  } catch (const std::exception&) {
    return;  // the link ends with this, and the sandbox with the link
  }
}

Ending FarSandbox::step(Step order, const Limits& limits) {
  order.timeout = limits.timeout;
  order.memory_bytes = limits.memory_bytes;
  is_running_ = false;
  auto stepped = link_->ask<Stepped>(std::move(order), limits);
  is_running_ = stepped.is_running;
  cpu_ = std::max(cpu_, stepped.cpu_used);
  resident_bytes_ = stepped.resident_bytes;
  // Its program and its files are out of reach.
  if (limits.onlooker != nullptr)
    limits.onlooker->see({process::Command(), stepped.ending.out + stepped.ending.err});
  return std::move(stepped.ending);
}

}  // namespace clhunt::runner::link

// What enters the pool of kernels to mutate, and with what worth.
#pragma once

#include "campaign/fuzz/test_choice.hpp"

namespace clhunt::campaign {

// After a test's first run. `is_measured` says that the result's new blocks were counted.
void offer_to_pool(Job& job, size_t target, const ChosenTest& test, const runner::Result& result,
                   Yield yield, bool is_measured);

// For a case that clhunt has not made. Gives the reason if it cannot be mutated.
std::optional<std::string> add_to_pool(Job& job, size_t target, const Case& test, int worth);

// Once for each target and run.
void add_corpus_to_pool(Job& job, size_t target);

}  // namespace clhunt::campaign

// The fixed part of a host-API case as a C program. It follows c_runtime's includes and device.
#pragma once

#include <string_view>

namespace clhunt::testcase::c_runtime {

inline constexpr std::string_view kApiPrelude = R"c(#define _DEFAULT_SOURCE
#define _DARWIN_C_SOURCE
)c";

inline constexpr std::string_view kApi = R"c(
#include <pthread.h>
#include <sched.h>
#include <sys/mman.h>

#define CALL(function, ...) check(function(__VA_ARGS__), #function)
#define MAKE(result, function, ...) \
  (result = function(__VA_ARGS__, &status), check(status, #function))

/* Host memory ends at a guard page, and cannot be touched once the driver must be done with it. */
typedef struct {
  unsigned char *bytes, *pages;
  unsigned char *expected; /* of a read */
  size_t size, span;
} Loan;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Loan quarantine[512];
static size_t quarantined;
static int callbacks_awaited, callers;
static cl_program program;

void fail(const char *what) {
  fprintf(stderr, "FAIL: %s\n", what);
  _exit(1);
}

int add(int *counter, int change) {
  pthread_mutex_lock(&lock);
  int value = *counter += change;
  pthread_mutex_unlock(&lock);
  return value;
}

Loan lend(size_t size, size_t alignment) {
  size_t page = (size_t)sysconf(_SC_PAGESIZE), inner = (size + page - 1) / page * page;
  Loan loan = {NULL, NULL, NULL, size, inner + 2 * page};
  loan.pages = mmap(NULL, loan.span, PROT_NONE, MAP_PRIVATE | MAP_ANON, -1, 0);
  if (loan.pages == MAP_FAILED) exit(2);
  mprotect(loan.pages + page, inner, PROT_READ | PROT_WRITE);
  memset(loan.pages + page, 0xc5, inner);
  loan.bytes = loan.pages + page + inner - (size + alignment - 1) / alignment * alignment;
  return loan;
}

void take_back(Loan *loan) {
  size_t page = (size_t)sysconf(_SC_PAGESIZE);
  if (!loan->pages) return;
  if (loan->expected && memcmp(loan->expected, loan->bytes, loan->size)) fail("a read gave wrong data");
  free(loan->expected);
  for (unsigned char *at = loan->pages + page; at < loan->pages + loan->span - page; at++) {
    if (at == loan->bytes) at += loan->size - 1;
    else if (*at != 0xc5) fail("the driver wrote beside the host memory that it was lent");
  }
  mmap(loan->pages, loan->span, PROT_NONE, MAP_PRIVATE | MAP_ANON | MAP_FIXED, -1, 0);
  pthread_mutex_lock(&lock);
  Loan *slot = &quarantine[quarantined++ % 512];
  if (slot->pages) munmap(slot->pages, slot->span);
  *slot = *loan;
  pthread_mutex_unlock(&lock);
  loan->pages = NULL;
}

void CL_CALLBACK on_destroyed(cl_mem buffer, void *loan) {
  (void)buffer;
  take_back(loan);
  free(loan);
}

void take_back_with(cl_mem buffer, Loan loan) {
  CALL(clSetMemObjectDestructorCallback, buffer, on_destroyed, memcpy(malloc(sizeof loan), &loan, sizeof loan));
}

void CL_CALLBACK on_complete(cl_event event, cl_int status, void *calls) {
  (void)event, (void)status;
  if (add(calls, 1) > 1) fail("an event callback was called twice");
  add(&callbacks_awaited, -1);
}

void expect_callback(cl_event event) {
  add(&callbacks_awaited, 1);
  CALL(clSetEventCallback, event, CL_COMPLETE, on_complete, calloc(1, sizeof(int)));
}

/* What a callback does. `count` is of those that the thread has yet to see done. */
typedef struct {
  cl_event set, release;
  cl_mem release_memory;
  int *count, calls;
} Action;

void CL_CALLBACK on_trigger(cl_event event, cl_int status, void *data) {
  Action *action = data;
  (void)event, (void)status;
  if (add(&action->calls, 1) > 1) fail("an event callback was called twice");
  if (action->set) CALL(clSetUserEventStatus, action->set, CL_COMPLETE);
  if (action->set) CALL(clReleaseEvent, action->set);
  if (action->release) CALL(clReleaseEvent, action->release);
  if (action->release_memory) CALL(clReleaseMemObject, action->release_memory);
  add(action->count, -1);
}

void in_callback(cl_event trigger, int *count, Action action) {
  action.count = count;
  add(count, 1);
  if (action.set) CALL(clRetainEvent, action.set);
  CALL(clSetEventCallback, trigger, CL_COMPLETE, on_trigger, memcpy(malloc(sizeof action), &action, sizeof action));
}

void await_callbacks(int *count) {
  for (int polls = 0; add(count, 0) > 0; polls++, usleep(1000))
    if (polls == 2000) fail("an event callback was never called");
}

/* Each buffer has a shadow, which holds what the buffer must once its commands are complete. */
void pattern(unsigned char *bytes, size_t size, size_t data) {
  for (size_t at = 0; at < size; at++)
    bytes[at] = (unsigned char)(data * 131 + at * 7 + (at >> 8) * 13 + (at >> 16));
}

Loan to_write(unsigned char *shadow, size_t size, size_t rows, size_t pitch, size_t alignment, size_t data) {
  Loan loan = lend(size * rows, alignment);
  pattern(loan.bytes, loan.size, data);
  for (size_t row = 0; row < rows; row++) memcpy(shadow + row * pitch, loan.bytes + row * size, size);
  return loan;
}

Loan to_read(unsigned char *shadow, size_t size, size_t rows, size_t pitch, size_t alignment) {
  Loan loan = lend(size * rows, alignment);
  loan.expected = malloc(loan.size);
  for (size_t row = 0; row < rows; row++) memcpy(loan.expected + row * size, shadow + row * pitch, size);
  return loan;
}

void set_numbers(cl_kernel kernel, cl_uint to_at, cl_uint from_at, cl_uint data) {
  CALL(clSetKernelArg, kernel, 1, sizeof to_at, &to_at);
  CALL(clSetKernelArg, kernel, 3, sizeof from_at, &from_at);
  CALL(clSetKernelArg, kernel, 4, sizeof data, &data);
}

cl_program build(cl_context owner, const char *source) {
  cl_int status;
  cl_program built;
  MAKE(built, clCreateProgramWithSource, owner, 1, &source, NULL);
  check_build(clBuildProgram(built, 1, &device, "", NULL, NULL), built, "clBuildProgram");
  return built;
}

void delay(unsigned *seed) {
  int lot = rand_r(seed) % 16;
  if (lot == 0) usleep((unsigned)rand_r(seed) % 200);
  if (lot == 1) sched_yield();
}

void churn(size_t most, unsigned *seed) {
  unsigned char *blocks[8];
  size_t sizes[8];
  for (int i = 0; i < 8; i++) {
    sizes[i] = 1 + (size_t)rand_r(seed) % (i % 2 ? 512 : most + 1);
    blocks[i] = memset(malloc(sizes[i]), 0xc5, sizes[i]);
  }
  usleep(100);
  for (int i = 0; i < 8; i++) {
    if (blocks[i][0] != 0xc5 || memcmp(blocks[i], blocks[i] + 1, sizes[i] - 1))
      fail("the driver wrote to heap memory that it was never lent");
    free(blocks[i]);
  }
}
)c";

}  // namespace clhunt::testcase::c_runtime

// The fixed parts of an exported C program. A program holds only those that it uses.
#pragma once

#include <string_view>

namespace clhunt::testcase::c_runtime {

inline constexpr std::string_view kIncludes = R"c(#define _POSIX_C_SOURCE 200809L
#define CL_TARGET_OPENCL_VERSION 120
#ifdef __APPLE__
#include <OpenCL/opencl.h>
#else
#include <CL/cl.h>
#endif
#include <ctype.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#ifndef TIME_LIMIT
#define TIME_LIMIT 30 /* seconds; SIGALRM then ends a hang */
#endif
)c";

inline constexpr std::string_view kDevice = R"c(
static cl_device_id device;
static cl_context context;
static cl_command_queue queue;
static cl_int error;

static void check(cl_int status, const char *call) {
  if (status == CL_SUCCESS) return;
  fprintf(stderr, "FAIL: %s returned %d\n", call, (int)status);
  exit(1);
}

static int contains(const char *text, const char *part) {
  for (; *text; text++) {
    size_t n = 0;
    while (part[n] && tolower((unsigned char)text[n]) == tolower((unsigned char)part[n])) n++;
    if (!part[n]) return 1;
  }
  return 0;
}

/* `wanted` is an index among all devices, or part of a platform's or device's name. */
static void open_device(const char *wanted) {
  cl_platform_id platforms[16];
  cl_uint platform_count = 0;
  char *end;
  long index = strtol(wanted, &end, 10), seen = 0;
  setenv("RUSTICL_ENABLE", "llvmpipe", 0); /* Mesa hides its CPU devices unless asked. */
  setenv("LP_CL", "1", 0);
  clGetPlatformIDs(16, platforms, &platform_count);
  for (cl_uint p = 0; p < platform_count && p < 16 && !device; p++) {
    cl_device_id devices[64];
    cl_uint count = 0;
    char platform[256] = "", name[256] = "";
    clGetPlatformInfo(platforms[p], CL_PLATFORM_NAME, sizeof platform, platform, NULL);
    clGetDeviceIDs(platforms[p], CL_DEVICE_TYPE_ALL, 64, devices, &count);
    for (cl_uint d = 0; d < count && d < 64 && !device; d++) {
      clGetDeviceInfo(devices[d], CL_DEVICE_NAME, sizeof name, name, NULL);
      if (*end ? contains(platform, wanted) || contains(name, wanted) : seen++ == index) {
        fprintf(stderr, "Device: %s (%s)\n", name, platform);
        device = devices[d];
      }
    }
  }
  if (!device) {
    fprintf(stderr, "No OpenCL device matches '%s'\n", wanted);
    exit(2);
  }
  context = clCreateContext(NULL, 1, &device, NULL, NULL, &error);
  check(error, "clCreateContext");
  queue = clCreateCommandQueue(context, device, 0, &error);
  check(error, "clCreateCommandQueue");
}

static void check_build(cl_int status, cl_program program, const char *call) {
  static char log[1 << 20];
  if (status != CL_SUCCESS && program) {
    clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, sizeof log, log, NULL);
    fprintf(stderr, "%s\n", log);
  }
  check(status, call);
}
)c";

inline constexpr std::string_view kRequire = R"c(
static void require(const char *extension) {
  static char extensions[1 << 16];
  clGetDeviceInfo(device, CL_DEVICE_EXTENSIONS, sizeof extensions, extensions, NULL);
  if (strstr(extensions, extension)) return;
  fprintf(stderr, "The device lacks %s\n", extension);
  exit(2);
}
)c";

inline constexpr std::string_view kBuildStart = R"c(
static cl_program build(void) {
  cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, &error);
  check(error, "clCreateProgramWithSource");
)c";

inline constexpr std::string_view kBuildDirect =
    R"c(  check_build(clBuildProgram(program, 1, &device, options, NULL, NULL), program, "clBuildProgram");
  return program;
}
)c";

inline constexpr std::string_view kBuildThenLink =
    R"c(  error = clCompileProgram(program, 1, &device, options, 0, NULL, NULL, NULL, NULL);
  check_build(error, program, "clCompileProgram");
  cl_program linked = clLinkProgram(context, 1, &device, "", 1, &program, NULL, NULL, &error);
  check_build(error, linked, "clLinkProgram");
  clReleaseProgram(program);
  return linked;
}
)c";

inline constexpr std::string_view kBuildThroughBinary =
    R"c(  check_build(clBuildProgram(program, 1, &device, options, NULL, NULL), program, "clBuildProgram");
  size_t size = 0;
  error = clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL);
  check(error, "clGetProgramInfo");
  unsigned char *binary = malloc(size);
  error = clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof binary, &binary, NULL);
  check(error, "clGetProgramInfo");
  clReleaseProgram(program);
  const unsigned char *binaries[] = {binary};
  program = clCreateProgramWithBinary(context, 1, &device, &size, binaries, NULL, &error);
  check(error, "clCreateProgramWithBinary");
  check_build(clBuildProgram(program, 1, &device, options, NULL, NULL), program, "clBuildProgram");
  free(binary);
  return program;
}
)c";

inline constexpr std::string_view kArrayType = R"c(
/* `count` elements of `width` lanes, filled by repeating `values`. */
typedef struct {
  const char *name;
  enum { SIGNED, UNSIGNED, FLOATING } kind;
  size_t lane_size, width, count;
  const void *values;
  size_t value_count;
} Array;
)c";

inline constexpr std::string_view kArrays = R"c(
/* A vector of three takes the room of four. */
static size_t offset_of(const Array *a, size_t lane) {
  return (a->width == 3 ? lane + lane / 3 : lane) * a->lane_size;
}

static size_t size_of(const Array *a) { return offset_of(a, a->count * a->width); }

static char *contents_of(const Array *a) {
  char *memory = calloc(size_of(a), 1);
  if (!memory) exit(2);
  for (size_t lane = 0; lane < a->count * a->width; lane++) {
    const char *value = (const char *)a->values + lane % a->value_count * a->lane_size;
    memcpy(memory + offset_of(a, lane), value, a->lane_size);
  }
  return memory;
}
)c";

inline constexpr std::string_view kLoad = R"c(
static void load(void *into, size_t size, const char *path) {
  FILE *file = fopen(path, "rb");
  if (!file || fread(into, 1, size, file) != size) {
    fprintf(stderr, "Cannot read %s; run this program in the folder that it came in\n", path);
    exit(2);
  }
  fclose(file);
}
)c";

inline constexpr std::string_view kViews = R"c(
static cl_mem make_view(cl_mem whole, size_t offset, size_t size) {
  cl_buffer_region region = {offset, size};
  cl_mem view = clCreateSubBuffer(whole, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, &error);
  if (error == CL_MISALIGNED_SUB_BUFFER_OFFSET) {
    fprintf(stderr, "The device cannot start a sub-buffer at byte %zu\n", offset);
    exit(2);
  }
  check(error, "clCreateSubBuffer");
  return view;
}
)c";

inline constexpr std::string_view kValues = R"c(
static void set_value(cl_kernel kernel, cl_uint index, const Array *a) {
  char *memory = contents_of(a);
  check(clSetKernelArg(kernel, index, size_of(a), memory), "clSetKernelArg");
  free(memory);
}
)c";

inline constexpr std::string_view kBuffers = R"c(
static cl_mem make_buffer(const Array *a) {
  char *memory = contents_of(a);
  cl_mem buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, size_of(a), memory, &error);
  check(error, "clCreateBuffer");
  free(memory);
  return buffer;
}
)c";

inline constexpr std::string_view kGuardedBuffers = R"c(
/* Each buffer lies inside a larger one, so that a write beside it shows. */
enum { GUARD = 4096, GUARD_BYTE = 0xa5 };

static cl_mem make_guarded_buffer(const Array *a) {
  cl_buffer_region inside = {GUARD, size_of(a)};
  size_t size = inside.size + 2 * GUARD;
  char *contents = contents_of(a), *memory = memset(malloc(size), GUARD_BYTE, size);
  memcpy(memory + GUARD, contents, inside.size);
  cl_mem whole = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, size, memory, &error);
  check(error, "clCreateBuffer");
  cl_mem buffer = clCreateSubBuffer(whole, 0, CL_BUFFER_CREATE_TYPE_REGION, &inside, &error);
  check(error, "clCreateSubBuffer");
  free(contents);
  free(memory);
  return buffer;
}

static size_t count_stray_writes(const Array *a, cl_mem buffer) {
  cl_mem whole;
  unsigned char guard[GUARD];
  size_t stray = 0;
  clGetMemObjectInfo(buffer, CL_MEM_ASSOCIATED_MEMOBJECT, sizeof whole, &whole, NULL);
  for (size_t start = 0; start <= GUARD + size_of(a); start += GUARD + size_of(a)) {
    error = clEnqueueReadBuffer(queue, whole, CL_TRUE, start, GUARD, guard, 0, NULL, NULL);
    check(error, "clEnqueueReadBuffer");
    for (size_t i = 0; i < GUARD; i++) stray += guard[i] != GUARD_BYTE;
  }
  if (stray) fprintf(stderr, "%zu byte(s) were written outside %s\n", stray, a->name);
  return stray;
}
)c";

inline constexpr std::string_view kImages = R"c(
static cl_mem make_image(const Array *a, cl_image_format format, cl_image_desc shape) {
  char *memory = contents_of(a);
  cl_mem image = shape.buffer
                     ? clCreateImage(context, 0, &format, &shape, NULL, &error)
                     : clCreateImage(context, CL_MEM_COPY_HOST_PTR, &format, &shape, memory, &error);
  check(error, "clCreateImage");
  free(memory);
  return image;
}
)c";

inline constexpr std::string_view kExpectedType = R"c(
/* Each lane must lie between `low` and `high`, which repeat like an Array's values. A rule may
   loosen that: 'o' or be NaN, 'n' only be NaN, '?' be anything. With `places`, only the
   lanes at those are compared. */
typedef struct {
  const void *low, *high;
  const char *rules;
  size_t count;
  const void *places;
} Expected;
)c";

inline constexpr std::string_view kComparison = R"c(
static uint64_t bits_at(const Array *a, const void *memory, size_t offset) {
  uint64_t bits = 0;
  memcpy(&bits, (const char *)memory + offset, a->lane_size); /* little-endian */
  return bits;
}

static uint64_t sign_of(const Array *a) { return (uint64_t)1 << (8 * a->lane_size - 1); }

/* Sorts as the value does, with -0.0 just below 0.0. */
static uint64_t rank(const Array *a, uint64_t bits) {
  if (a->kind == FLOATING && (bits & sign_of(a))) return ~bits & (sign_of(a) - 1);
  return a->kind == UNSIGNED ? bits : bits ^ sign_of(a);
}

static int is_nan(const Array *a, uint64_t bits) {
  uint64_t inf = a->lane_size == 2 ? 0x7c00 : a->lane_size == 4 ? 0x7f800000 : 0x7ffull << 52;
  return a->kind == FLOATING && (bits & (sign_of(a) - 1)) > inf;
}

static void show(const char *before, const Array *a, uint64_t bits) {
  union { uint64_t bits; float f; double d; } lane = {bits};
  fputs(before, stderr);
  if (a->kind == SIGNED) fprintf(stderr, "%lld", (long long)((bits ^ sign_of(a)) - sign_of(a)));
  else if (a->kind == UNSIGNED) fprintf(stderr, "%llu", (unsigned long long)bits);
  else if (a->lane_size == 2) fprintf(stderr, "half 0x%04x", (unsigned)bits);
  else fprintf(stderr, "%.*g", a->lane_size == 4 ? 9 : 17, a->lane_size == 4 ? lane.f : lane.d);
}

/* `region` is an image's size, or NULL for a buffer. */
static size_t count_wrong(const Array *a, const Expected *e, cl_mem object, const size_t *region) {
  const size_t origin[3] = {0, 0, 0};
  char *memory = contents_of(a);
  size_t wrong = 0;
  if (region) {
    error = clEnqueueReadImage(queue, object, CL_TRUE, origin, region, 0, 0, memory, 0, NULL, NULL);
  } else {
    error = clEnqueueReadBuffer(queue, object, CL_TRUE, 0, size_of(a), memory, 0, NULL, NULL);
  }
  check(error, region ? "clEnqueueReadImage" : "clEnqueueReadBuffer");
  for (size_t n = 0; n < (e->places ? e->count : a->count * a->width); n++) {
    uint32_t place = (uint32_t)n;
    if (e->places) memcpy(&place, (const char *)e->places + n * sizeof place, sizeof place);
    size_t lane = place;
    char rule = e->rules ? e->rules[n % e->count] : '=';
    uint64_t got = bits_at(a, memory, offset_of(a, lane));
    uint64_t low = bits_at(a, e->low, n % e->count * a->lane_size);
    uint64_t high = bits_at(a, e->high, n % e->count * a->lane_size);
    if (rule == '?' || (rule != '=' && is_nan(a, got))) continue;
    if (rule != 'n' && rank(a, low) <= rank(a, got) && rank(a, got) <= rank(a, high)) continue;
    if (++wrong > 16) continue;
    fprintf(stderr, "%s[%zu]", a->name, lane / a->width);
    if (a->width > 1) fprintf(stderr, ".s%zx", lane % a->width);
    show(" is ", a, got);
    if (rule == 'n') fputs(", expected nan", stderr);
    else show(", expected ", a, low);
    if (low != high) show(" to ", a, high);
    fputs("\n", stderr);
  }
  free(memory);
  return wrong;
}
)c";

inline constexpr std::string_view kPrinted = R"c(
static FILE *capture_output(void) {
  FILE *output = tmpfile();
  if (!output || dup2(fileno(output), STDOUT_FILENO) < 0) exit(2);
  return output;
}

/* The output of several work-items may intermix, even within a line. */
static int has_same_characters(FILE *output, const char **lines) {
  long surplus[256] = {0};
  rewind(output);
  for (int c; (c = getc(output)) != EOF;) surplus[c]++;
  for (; *lines; lines++)
    for (const char *c = *lines; *c; c++) surplus[(unsigned char)*c]--;
  for (int c = 0; c < 256; c++)
    if (c != '\n' && surplus[c] != 0) return 0;
  return 1;
}

/* The kernel must print each of `lines`, which ends with NULL, in any order. */
static size_t count_wrong_lines(FILE *output, const char **lines, int may_intermix) {
  static const char seen[] = "\n";
  char *line = NULL;
  size_t capacity = 0, wrong = 0;
  fflush(stdout);
  if (may_intermix && has_same_characters(output, lines)) return 0;
  rewind(output);
  while (getline(&line, &capacity, output) >= 0) {
    const char **match = lines;
    line[strcspn(line, "\n")] = 0;
    while (*match && strcmp(*match, line) != 0) match++;
    if (*match) *match = seen;
    else if (++wrong <= 16) fprintf(stderr, "printed, but not expected: %s\n", line);
  }
  for (; *lines; lines++) {
    if (*lines != seen && ++wrong <= 16) fprintf(stderr, "not printed: %s\n", *lines);
  }
  free(line);
  return wrong;
}
)c";

}  // namespace clhunt::testcase::c_runtime

#include "runner/signature.hpp"

#include <gmock/gmock.h>

#include <csignal>

#include "runner/classify.hpp"

namespace clhunt::runner {
namespace {

std::string signature_of_abort(const std::string& log) {
  return classify({.how = Died{{0, SIGABRT}, {}}, .err = log + "\n"}).signature;
}

std::string signature_of_missing(const std::string& symbols) {
  const std::string log =
      "CompilerException Failed to lookup symbol k\n"
      "JIT session error: Symbols not found: [ " +
      symbols + " ]\n";
  return classify({.how = protocol::CallFailed{"clBuildProgram", 0, protocol::Blame::Source, log}})
      .signature;
}

TEST(Signature, NamesWhatTheDriverLacksWithoutItsTypes) {
  const std::vector<std::pair<std::string, std::string>> names = {
      {"LLVM ERROR: Cannot select: intrinsic %llvm.usub.sat.v4i32", "llvm.usub.sat"},
      {"LLVM ERROR: Cannot select: 0x55e0c1a2: v4f32 = fneg %7\nIn function: _Z3ownf", "fneg"},
      {"Undefined external function: llvm.log10.f64.", "llvm.log10"},
      {"error: llvm.x86.avx2.psllv.d.256 is not supported", "llvm.x86.avx2.psllv.d"},
      {"unsupported call to @llvm.memcpy.p0i8.p1i8.i64", "llvm.memcpy"},
      {"Symbols not found: [ _Z6exp_rmDv8_Dh, _Z6exp_rmDh ]", "exp_rm"},
      {"Symbols not found: [ __svml_sinf16_rm, _ZGVeN16v__Z3tanf ]", "__svml_sinf_rm"},
      {"    Can't find clc function _Z16convert_int4_satDv4_f", "convert_T_sat"},
      {"Unresolved external reference to \"_Z15convert_int_rtpm\".", "convert_T_rtX"},
      {"Error(s) while linking:\nCannot find symbol _Z6vload8mPKf in kernel library", "vload"},
      {"k.o: in function `_Z3ownf': undefined reference to `exp2'", "exp2"},
      {"ld.lld: error: undefined hidden symbol: __ocml_exp10_f16", "__ocml_exp10_T"},
      {"ptxas fatal   : Unresolved extern function '_Z5mul24ii'", "mul24"},
      {"Unknown intrinsic: 32x4 %5 = @load_scratch (%3)", "load_scratch"},
      {"ERROR: unknown nir_op fisnormal", "fisnormal"},
      {"ERROR: unimplemented opcode 117", "117"},
      {"unknown op (0x4f) in shader", "0x4f"},
  };
  for (const auto& [log, name] : names) EXPECT_EQ(lacking_name(log), name) << log;
}

TEST(Signature, TakesNoNameFromTheKernelOrFromHarmlessLines) {
  for (const char* log : {
           "LLVM ERROR: Broken function _Z3ownf found: %call5 = call @own",
           "unable to legalize instruction: %3:_(s8) = G_FOO (in function: _Z3ownf)",
           "error: <unknown>:0:0: stack frame too large in _Z3ownf",
           "Unknown instruction: 32 %5 = fadd %1, %2",
           "warning: unknown intrinsic llvm.foo",
           "unexpected end; see https://bugs.llvm.org/",
       }) {
    EXPECT_EQ(lacking_name(log), "") << log;
  }
}

TEST(Signature, TellsTwoIntrinsicsApartAndKeepsTheHashThatIsStoredForBoth) {
  const std::string start = "LLVM ERROR: Cannot select: intrinsic %llvm.";
  const std::string rotate = signature_of_abort(start + "fshl.i32");
  const std::string subtract = signature_of_abort(start + "usub.sat.i32");
  EXPECT_EQ(rotate, signature_of_abort(start + "fshl.v8i16"));
  EXPECT_FALSE(covers(rotate, subtract));
  EXPECT_TRUE(covers(rotate, rotate));
  const std::string stored = "crash-56378b11f699";  // as an earlier release wrote it
  EXPECT_TRUE(covers(stored, rotate) && covers(stored, subtract));
  EXPECT_FALSE(covers(rotate, stored));
  EXPECT_FALSE(covers(stored, signature_of_abort("LLVM ERROR: something else")));
}

TEST(Signature, AnErrorThatOnlyAnnouncesItsCauseHasItInTheTitleAndKeepsItsSignature) {
  const Result result = classify(
      {.how = protocol::CallFailed{"clBuildProgram", 0, protocol::Blame::Source,
                                   "Error(s) while linking: \nCannot find symbol _Z3ctzi in kernel "
                                   "library\nDevice cpu failed to build the program\n"}});
  EXPECT_EQ(result.title, "Error(s) while linking: Cannot find symbol _Z3ctzi in kernel library");
  EXPECT_EQ(result.signature, "build-error-30d5d992a32f+ctz");
}

TEST(Signature, AWarningIsNeverTheReasonForARejection) {
  const auto rejected = [](const std::string& log, const std::string& err) {
    return classify(
        {.how = protocol::CallFailed{"clLinkProgram", -17, protocol::Blame::Source, log},
         .err = err});
  };
  const std::string warning =
      "<kernel>:3:3: warning: expression result unused\n    3 |   error;\n      |   ^~~~~\n";
  for (const std::string reason : {"", "the linker gave up\n"}) {
    const Result warned = rejected(warning + reason, "1 warning generated.\n");
    EXPECT_EQ(warned.title, rejected(reason, "").title);
    EXPECT_EQ(warned.signature, rejected(reason, "").signature);
  }
  EXPECT_EQ(rejected(warning, "").title, "clLinkProgram gave CL_LINK_PROGRAM_FAILURE");
}

TEST(Signature, ACrashWithoutLastWordsNamesWhatTheDriverLacked) {
  const Result result =
      classify({.how = Died{{0, SIGFPE}, {}}, .err = "ERROR: unknown nir_op u2f16\n"});
  EXPECT_EQ(result.title, "SIGFPE: the driver lacks u2f16");
}

TEST(Signature, AListOfMissingSymbolsIsTheFailureOfItsFirstName) {
  const std::string alone = signature_of_missing("_Z3expDh");
  EXPECT_EQ(alone, "build-error-fc28e43fbace+exp");
  EXPECT_EQ(signature_of_missing("_Z3powDv3_DhS_, _Z3expDv3_Dh"), alone);
  EXPECT_FALSE(covers(alone, signature_of_missing("_Z10native_expDh")));
  std::string many;
  for (int count = 0; count < 40; ++count) many += "_Z3powDv3_DhS_, plain_name, ";
  EXPECT_TRUE(covers(signature_of_missing(many + "_Z3expDh"), alone));
}

}  // namespace
}  // namespace clhunt::runner

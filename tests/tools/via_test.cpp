// --via, over a plain command and over a real sshd on the loopback address.

#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include "tests/tools/command_fixture.hpp"

namespace clhunt::tools {
namespace {

using testing::HasSubstr;

int free_port() {
  const int probe = ::socket(AF_INET, SOCK_STREAM, 0);
  sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  socklen_t size = sizeof address;
  EXPECT_EQ(::bind(probe, reinterpret_cast<sockaddr*>(&address), size), 0);
  ::getsockname(probe, reinterpret_cast<sockaddr*>(&address), &size);
  ::close(probe);
  return ntohs(address.sin_port);
}

class Via : public CommandTest {
 protected:
  void SetUp() override { put("plain.cl", kPlainKernel); }

  // Afterwards `sh link` is a command for --via, which leaves its process id in `link.pid`.
  process::Child start_sshd() const {
    const std::string port = std::to_string(free_port());
    shell(
        "for key in host user; do ssh-keygen -q -t ed25519 -N '' -f $key; done; "
        "echo \"echo \\$\\$ > $PWD/link.pid; exec ssh -F none -i $PWD/user -o BatchMode=yes "
        "-o StrictHostKeyChecking=no -o UserKnownHostsFile=$PWD/known -q -p " +
        port + " 127.0.0.1 env PATH=$PATH TMPDIR=$PWD \\\"\\$@\\\"\" > link");
    if (::geteuid() == 0) std::filesystem::create_directories("/run/sshd");
    return process::Child(
        script("exec /usr/sbin/sshd -D -e -f /dev/null -h $PWD/host -o PidFile=none "
               "-o StrictModes=no -o PasswordAuthentication=no "
               "-o AuthorizedKeysFile=$PWD/user.pub -o ListenAddress=127.0.0.1:" +
               port));
  }
};

TEST_F(Via, ACrashHasTheSameStackAndSignatureOnBothSides) {
  const std::string run = "clhunt run plain.cl --json --icd $PLANTED --env PLANTED_FAULT=crash";
  const nlohmann::json far = shell(run + " --via env").json();
  EXPECT_THAT(far["frames"].dump(), HasSubstr("planted_crash"));
  EXPECT_EQ(far["signature"], shell(run).json()["signature"]);
}

TEST_F(Via, ValuesAndLimitsHoldOnTheFarSide) {
  const std::string run = "clhunt run plain.cl --json --via env --icd $PLANTED";
  EXPECT_EQ(shell(run).json()["outcome"], "pass");
  EXPECT_EQ(shell(run + " --env PLANTED_FAULT=wrong-result").json()["outcome"], "wrong-result");
  EXPECT_EQ(shell(run + " --env PLANTED_FAULT=deadlock --timeout 1s").json()["outcome"], "hang");
}

TEST_F(Via, ACommandThatIsNoLinkIsNamed) {
  for (const auto& [command, cause] :
       {std::pair("echo Welcome to the board;", "Welcome"),
        std::pair("echo no route to host >&2; false", "no route to host"),
        std::pair("yes", "no message of clhunt's")}) {
    const Ran ran = shell(std::string("clhunt run plain.cl --via '") + command + "'");
    EXPECT_EQ(ran.status, 2) << command;
    EXPECT_THAT(ran.err, HasSubstr(cause));
  }
}

TEST_F(Via, CuttingAnSshLinkLosesNoTestAndMakesNoFinding) {
  if (::access("/usr/sbin/sshd", X_OK) != 0) GTEST_SKIP() << "openssh-server is not installed";
  process::Child sshd = start_sshd();
  ASSERT_TRUE(comes_true(sshd, [&] { return shell("sh link true").status == 0; }));

  // The compiler holds each kernel with a `while` until the link has been cut three times.
  const Ran ran = shell(
      "clhunt fuzz --via \"sh $PWD/link\" --seed 1 --count 30 --jobs 1 --timeout 500 --out hunt "
      "--json --compiler 'test -e '$PWD'/go || ! grep -q while {} || { touch held; sleep 400; }' "
      "2> log & for cut in 1 2 3; do "
      "until find . -name held -delete -print 2> /dev/null | grep -q .; do sleep 0.05; done; "
      "((cut < 3)) || touch go; kill -KILL $(cat link.pid); done; wait $!");
  ASSERT_EQ(ran.status, 0) << get("log");
  EXPECT_EQ(shell("grep -c pausing log").out, "3\n");
  EXPECT_EQ(ran.json()["tests"], 30);
  EXPECT_EQ(ran.json()["targets"][0]["failures"], 0);
  EXPECT_TRUE(comes_true(sshd, [&] { return sandboxed_processes() == 0; }));
}

TEST_F(Via, TestsThatEndedBeforeACutCountAndKeepThePausesShort) {
  put("link", "cd $(dirname $0); echo $$ > link.pid; exec \"$@\"\n");
  std::filesystem::create_directory(folder() / "kernels");
  for (const std::string name : {"first", "hold1", "hold2"})
    put("kernels/" + name + ".cl",
        "kernel void k(global int* " + name + ") { *" + name + " = 1; }\n");
  const Ran ran = shell(
      "clhunt fuzz --via \"sh $PWD/link\" --mutate kernels --count 3 --jobs 1 --timeout 500 "
      "--out hunt --json --compiler 'test -e '$PWD'/$(grep -o -m1 hold. {} | head -1) || "
      "{ touch held; sleep 400; }' 2> log & for name in hold1 hold2; do "
      "until find . -name held -delete -print 2> /dev/null | grep -q .; do sleep 0.05; done; "
      "touch $name; kill -KILL $(cat link.pid); done; wait $!");
  ASSERT_EQ(ran.status, 0) << get("log");
  EXPECT_EQ(shell("grep -o 'pausing it.*' log").out, "pausing it for 2s\npausing it for 2s\n");
  EXPECT_EQ(ran.json()["tests"], 3);
}

// A file in the place of the kernel's boot id stands for the far machine's restarts.
TEST_F(Via, ATestUnderWhichTheFarMachineGoesDownTwiceIsConvicted) {
  if (shell("unshare -rm true").status != 0) GTEST_SKIP() << "no user namespaces";
  put("boot", "first\n");
  put("link",
      "cd $(dirname $0); echo $$ > link.pid; exec unshare -rm sh -c "
      "'mount --bind boot /proc/sys/kernel/random/boot_id && exec \"$@\"' sh \"$@\"\n");
  std::filesystem::create_directory(folder() / "kernels");
  put("kernels/harmless.cl", kPlainKernel);
  put("kernels/deadly.cl", "kernel void k(global int* deadly) { deadly[get_global_id(0)] = 1; }\n");
  const Ran ran = shell(
      "clhunt fuzz --via \"sh $PWD/link\" --mutate kernels --count 2 --jobs 1 --timeout 500 "
      "--out hunt --json --compiler '! grep -q deadly {} || { touch held; sleep 400; }' 2> log & "
      "for boot in second third; do "
      "until find . -name held -delete -print 2> /dev/null | grep -q .; do sleep 0.05; done; "
      "echo $boot > boot; kill -KILL $(cat link.pid); done; wait $!");
  ASSERT_EQ(ran.status, 1) << get("log");
  ASSERT_EQ(ran.json()["findings"].size(), 1U);
  const nlohmann::json finding = ran.json()["findings"][0];
  EXPECT_THAT(finding["title"].get<std::string>(), HasSubstr("went down twice"));
  EXPECT_THAT(get(finding["case"]), HasSubstr("deadly"));
}

}  // namespace
}  // namespace clhunt::tools

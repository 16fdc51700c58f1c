#include <dlfcn.h>
#include <elf.h>
#include <fmt/core.h>

#include <fstream>
#include <map>

#include "tools/compare/system/system.hpp"

namespace glung::compare {
namespace {

// The fields that we need stand at the same places in the 64-bit header.
Elf32_Ehdr read_header(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  Elf32_Ehdr header{};
  file.read(reinterpret_cast<char*>(&header), sizeof header);
  return header;
}

std::string architecture(const Elf32_Ehdr& header) {
  static const std::map<int, std::string> names = {
      {EM_386, "x86"},       {EM_X86_64, "x86-64"}, {EM_ARM, "Arm"},   {EM_AARCH64, "AArch64"},
      {EM_PPC64, "PowerPC"}, {EM_RISCV, "RISC-V"},  {EM_MIPS, "MIPS"},
  };
  const auto known = names.find(header.e_machine);
  return fmt::format(
      "{}-bit {}", header.e_ident[EI_CLASS] == ELFCLASS64 ? 64 : 32,
      known != names.end() ? known->second : fmt::format("machine {}", header.e_machine));
}

}  // namespace

// The loader's words mislead: for another architecture they are "No such file or directory".
void check_loadable(const std::filesystem::path& path, std::string_view start) {
  if (start.starts_with("MZ")) throw std::runtime_error("wrong architecture: it is for Windows");
  if (!start.starts_with(ELFMAG)) throw std::runtime_error("it is not a GLU, nor a shared library");

  const std::string theirs = architecture(read_header(path));
  const std::string ours = architecture(read_header("/proc/self/exe"));
  if (theirs != ours) {
    throw std::runtime_error(
        fmt::format("wrong architecture: it is for {}, and this glu-compare for {}", theirs, ours));
  }

  // A GLU calls some of its own exports, and those calls would go to the other one.
  Dl_info preloaded{};
  if (dladdr(dlsym(RTLD_DEFAULT, "gluPartialDisk"), &preloaded) != 0 &&
      !equivalent(path, preloaded.dli_fname)) {
    throw std::runtime_error("another GLU is preloaded; run without LD_PRELOAD and glu-run");
  }
}

}  // namespace glung::compare

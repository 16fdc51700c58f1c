#include "tools/compare/worker/library_file.hpp"

#include <elf.h>
#include <fmt/core.h>

#include <cerrno>
#include <cstring>
#include <fstream>
#include <map>

namespace glung::compare {
namespace {

// The fields that we need stand at the same places in the 64-bit header.
Elf32_Ehdr read_header(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error(std::strerror(errno));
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

void check_library_file(const std::filesystem::path& path) {
  if (std::error_code error; !exists(path, error)) {
    if (error) throw std::runtime_error(error.message());
    throw std::runtime_error(path.has_parent_path()
                                 ? "no such file"
                                 : "no such file in this folder; give the library's path, which "
                                   "`ldconfig -p | grep libGLU` shows for the system's");
  }
  if (!is_regular_file(path)) throw std::runtime_error("it is not a file; name the library itself");

  const Elf32_Ehdr header = read_header(path);
  const std::string_view start(reinterpret_cast<const char*>(header.e_ident), EI_NIDENT);
  if (start.starts_with("MZ")) throw std::runtime_error("wrong architecture: it is for Windows");
  if (start.starts_with("!<arch>")) {
    throw std::runtime_error("it is a static library; name the shared one, libGLU.so.1");
  }
  if (start.starts_with("glu-compare")) {
    throw std::runtime_error("it is a recording; use `glu-compare replay FILE CANDIDATE`");
  }
  if (!start.starts_with(ELFMAG)) throw std::runtime_error("it is not a GLU, nor a shared library");

  const std::string theirs = architecture(header);
  const std::string ours = architecture(read_header("/proc/self/exe"));
  if (theirs != ours) {
    throw std::runtime_error(
        fmt::format("wrong architecture: it is for {}, and this glu-compare for {}", theirs, ours));
  }
}

}  // namespace glung::compare

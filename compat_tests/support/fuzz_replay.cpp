// Stands in for libFuzzer: runs a fuzz target once on each file named.
#include <cstdint>
#include <cstdio>
#include <fstream>
#include <iterator>
#include <span>
#include <vector>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size);

int main(int argc, char** argv) {
  for (const char* name : std::span(argv, argc).subspan(1)) {
    std::puts(name);
    std::ifstream file(name, std::ios::binary);
    if (!file) return 2;
    const std::vector<std::uint8_t> input(std::istreambuf_iterator<char>(file), {});
    LLVMFuzzerTestOneInput(input.data(), input.size());
  }
  return argc > 1 ? 0 : 2;
}

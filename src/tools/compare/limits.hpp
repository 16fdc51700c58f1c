#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace glung::compare {

struct Limits {
  std::uint64_t seconds = 0;       // for one case
  std::uint64_t mebibytes = 4096;  // for each process

  std::size_t memory() const { return std::min<std::uint64_t>(mebibytes << 20, SIZE_MAX); }
  // A stored case gets one part. The rest is for the candidate's results, and for judging them.
  static constexpr std::size_t records_in_memory = 4;
  std::size_t memory_for_record() const { return memory() / records_in_memory; }
};

// From now on, allocations fail once this process has grown by that many bytes.
void cap_memory(std::size_t bytes);

}  // namespace glung::compare

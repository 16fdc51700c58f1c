#include "tools/compare/format/recording.hpp"

#include <fmt/core.h>

#include "tools/compare/format/families.hpp"

namespace glung::compare {

template <>
constexpr auto layout<Origin> = members(&Origin::library, &Origin::source, &Origin::renderer,
                                        &Origin::processor);
template <>
constexpr auto layout<Case> = members(&Case::job, &Case::trace, &Case::nanoseconds,
                                      &Case::occurrences);

namespace {

constexpr std::string_view signature = "glu-compare recording, format ";
constexpr int format_version = 1;
constexpr int window_bits = 23;

using Length = std::array<std::uint8_t, 8>;

[[noreturn]] void throw_corrupt(std::string_view cause) {
  throw BadRecording(fmt::format("is corrupt ({}); copy or record it again", cause));
}

[[noreturn]] void throw_truncated() {
  throw BadRecording("is truncated; copy or record it again");
}

void read_first_line(std::istream& file) {
  std::string start(signature.size(), '\0');
  file.read(start.data(), std::ssize(start));
  start.resize(file.gcount());
  if (start.empty()) throw BadRecording("is empty");
  if (start.starts_with("version https://git-lfs")) {
    throw BadRecording("is only Git LFS's pointer to a file; run `git lfs pull`");
  }
  if (!signature.starts_with(start)) {
    throw BadRecording("is not a recording; `glu-compare record` and `run --save` write those");
  }
  int version = 0;
  file >> version;
  const int line_end = file.get();
  if (file.eof()) throw_truncated();
  if (line_end == '\r') throw_corrupt("its line ends were converted, as if it were text");
  if (line_end != '\n' || version < 1) throw_corrupt("its first line has no version");
  if (version > format_version) {
    throw BadRecording(fmt::format("has format {}, and this glu-compare reads up to {}; upgrade it",
                                   version, format_version));
  }
}

}  // namespace

RecordingWriter::RecordingWriter(std::ostream& file, const Origin& origin) : file_(file) {
  ZSTD_CCtx_setParameter(zstd_.get(), ZSTD_c_checksumFlag, 1);
  ZSTD_CCtx_setParameter(zstd_.get(), ZSTD_c_windowLog, window_bits);
  file_ << signature << format_version << '\n';
  Encoder record;
  record.put(origin);
  add_record(record);
}

void RecordingWriter::add(const Case& next) {
  Encoder record;
  record.put(next);
  memory_to_read_ = std::max(memory_to_read_, record.size() + record.memory_to_decode());
  add_record(record);
}

void RecordingWriter::finish() {
  compress({}, ZSTD_e_end);
}

void RecordingWriter::add_record(const Encoder& record) {
  Length length{};
  for (std::size_t i = 0; i < length.size(); ++i) {
    length[i] = static_cast<std::uint8_t>(std::uint64_t{record.size()} >> (8 * i));
  }
  compress(length, ZSTD_e_continue);
  for (const ByteView piece : record.pieces()) compress(piece, ZSTD_e_continue);
}

void RecordingWriter::compress(std::span<const std::uint8_t> bytes, ZSTD_EndDirective then) {
  ZSTD_inBuffer in{bytes.data(), bytes.size(), 0};
  std::size_t held_back = 0;
  do {
    ZSTD_outBuffer out{buffer_.data(), buffer_.size(), 0};
    held_back = ZSTD_compressStream2(zstd_.get(), &out, &in, then);
    if (ZSTD_isError(held_back)) throw std::runtime_error(ZSTD_getErrorName(held_back));
    file_.write(buffer_.data(), static_cast<std::streamsize>(out.pos));
  } while (then == ZSTD_e_end ? held_back != 0 : in.pos < in.size);
}

RecordingReader::RecordingReader(std::istream& file, std::size_t memory)
    : file_(file), memory_(memory) {
  read_first_line(file_);
  ZSTD_DCtx_setParameter(zstd_.get(), ZSTD_d_windowLogMax, window_bits);
  auto origin = read_record<Origin>();
  if (!origin) throw_corrupt("it has no records");
  origin_ = std::move(*origin);
}

std::optional<Case> RecordingReader::next() {
  auto next = read_record<Case>();
  if (next && !family_of(next->job).is_well_formed(next->job)) {
    throw_corrupt("a case's data do not fit its arguments");
  }
  return next;
}

template <class T>
std::optional<T> RecordingReader::read_record() try {
  Length length{};
  const std::size_t length_read = decompress(length);
  if (length_read == 0) return std::nullopt;
  if (length_read < length.size()) throw Malformed("a record is cut short");
  std::uint64_t size = 0;
  for (std::size_t i = 0; i < length.size(); ++i) size |= std::uint64_t{length[i]} << (8 * i);
  if (size > memory_) throw TooLarge();

  const auto read = [this](std::span<std::uint8_t> part) {
    if (decompress(part) < part.size()) throw Malformed("a record is cut short");
  };
  return Decoder(read, size, memory_ - size).whole<T>();
} catch (const Malformed& error) {
  throw_corrupt(error.what());
} catch (const TooLarge&) {
  throw BadRecording(fmt::format(
      "has a case of more than {} MiB: it is corrupt, or needs a larger --memory", memory_ >> 20));
}

std::size_t RecordingReader::decompress(std::span<std::uint8_t> bytes) {
  ZSTD_outBuffer out{bytes.data(), bytes.size(), 0};
  while (out.pos < out.size && !ended_) {
    if (unread_.pos == unread_.size) {
      file_.read(buffer_.data(), std::ssize(buffer_));
      unread_ = {buffer_.data(), static_cast<std::size_t>(file_.gcount()), 0};
    }
    const std::size_t before = out.pos;
    const std::size_t expected = ZSTD_decompressStream(zstd_.get(), &out, &unread_);
    if (ZSTD_isError(expected)) throw_corrupt(ZSTD_getErrorName(expected));
    ended_ = expected == 0;
    if (!ended_ && unread_.size == 0 && out.pos == before) throw_truncated();
  }
  if (ended_ && (unread_.pos < unread_.size || file_.peek() != EOF)) {
    throw_corrupt("something follows its end");
  }
  return out.pos;
}

}  // namespace glung::compare

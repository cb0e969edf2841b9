#include "formats/io/compression.h"

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include <array>
#include <string>
#include <utility>

#include "absl/strings/ascii.h"

namespace snapgraph {
namespace {

absl::Status DamagedPacking(std::string_view name) {
  return InvalidArgument("the %s data is truncated or damaged; fetch the file again", name);
}

// Uses zlib's stream interface, because gzread() mistakes a damaged member for the end of the file.
class Gzip final : public Codec {
 public:
  explicit Gzip(bool packs) : packs_(packs) {
    constexpr int kWrapped = 16 + MAX_WBITS;  // With gzip's header and checksum.
    if (packs) {
      deflateInit2(&stream_, Z_DEFAULT_COMPRESSION, Z_DEFLATED, kWrapped, 8, Z_DEFAULT_STRATEGY);
    } else {
      inflateInit2(&stream_, kWrapped);
    }
  }
  Gzip(const Gzip&) = delete;
  ~Gzip() override { (packs_ ? deflateEnd : inflateEnd)(&stream_); }

  absl::StatusOr<bool> Step(std::string_view& in, std::span<char>& out) override {
    // Tapes and some archivers pad the last member with zeros, which gzip itself passes over.
    if (padded_ || (!packs_ && stream_.total_in == 0 && in.starts_with('\0'))) {
      padded_ = true;
      if (std::exchange(in, {}).find_first_not_of('\0') == std::string_view::npos) return true;
      return DamagedPacking("gzip");
    }
    stream_.next_in = reinterpret_cast<const Bytef*>(in.data());
    stream_.avail_in = static_cast<uInt>(in.size());
    stream_.next_out = reinterpret_cast<Bytef*>(out.data());
    stream_.avail_out = static_cast<uInt>(out.size());
    const int result = packs_ ? deflate(&stream_, in.empty() ? Z_FINISH : Z_NO_FLUSH)
                              : inflate(&stream_, Z_NO_FLUSH);
    if (result != Z_OK && result != Z_STREAM_END) return DamagedPacking("gzip");
    in.remove_prefix(in.size() - stream_.avail_in);
    out = out.last(stream_.avail_out);
    if (result == Z_STREAM_END && !packs_) inflateReset(&stream_);  // A member may follow.
    return result == Z_STREAM_END;
  }

 private:
  const bool packs_;
  bool padded_ = false;
  z_stream stream_{};
};

class ZstdDecompressor final : public Codec {
 public:
  absl::StatusOr<bool> Step(std::string_view& in, std::span<char>& out) override {
    ZSTD_inBuffer from{in.data(), in.size(), 0};
    ZSTD_outBuffer to{out.data(), out.size(), 0};
    const size_t left = ZSTD_decompressStream(context_.get(), &to, &from);
    if (ZSTD_getErrorCode(left) == ZSTD_error_frameParameter_windowTooLarge) {
      return InvalidArgument(
          "the Zstandard data needs a window of over 128 MiB; unpack it with zstd -d --long=31");
    }
    if (ZSTD_isError(left) != 0 || from.pos + to.pos == 0) return DamagedPacking("Zstandard");
    in.remove_prefix(from.pos);
    out = out.subspan(to.pos);
    return left == 0;
  }

  size_t memory() const override { return ZSTD_sizeof_DCtx(context_.get()); }

 private:
  const std::unique_ptr<ZSTD_DCtx, size_t (*)(ZSTD_DCtx*)> context_{ZSTD_createDCtx(),
                                                                    ZSTD_freeDCtx};
};

class ZstdCompressor final : public Codec {
 public:
  ZstdCompressor() { ZSTD_CCtx_setParameter(context_.get(), ZSTD_c_checksumFlag, 1); }

  absl::StatusOr<bool> Step(std::string_view& in, std::span<char>& out) override {
    const bool ends = in.empty();
    ZSTD_inBuffer from{in.data(), in.size(), 0};
    ZSTD_outBuffer to{out.data(), out.size(), 0};
    const size_t left =
        ZSTD_compressStream2(context_.get(), &to, &from, ends ? ZSTD_e_end : ZSTD_e_continue);
    if (ZSTD_isError(left) != 0) return absl::InternalError(ZSTD_getErrorName(left));
    in.remove_prefix(from.pos);
    out = out.subspan(to.pos);
    return ends && left == 0;
  }

 private:
  const std::unique_ptr<ZSTD_CCtx, size_t (*)(ZSTD_CCtx*)> context_{ZSTD_createCCtx(),
                                                                    ZSTD_freeCCtx};
};

std::string LowerExtension(const std::filesystem::path& path) {
  return absl::AsciiStrToLower(path.extension().string());
}

}  // namespace

absl::StatusOr<std::unique_ptr<Codec>> NewUnpacker(std::string_view start) {
  if (start.starts_with("\x1F\x8B")) return std::make_unique<Gzip>(/*packs=*/false);
  // The second signature is that of the skippable frame with which pzstd begins.
  if (start.starts_with("\x28\xB5\x2F\xFD") || start.starts_with("\x50\x2A\x4D\x18"))
    return std::make_unique<ZstdDecompressor>();
  if (start.starts_with("BZh") && start.find("1AY&SY") == 4)
    return InvalidArgument("this is packed with bzip2; unpack it");
  constexpr std::array<std::pair<std::string_view, std::string_view>, 3> kOthers = {
      {{"PK\x03\x04", "a zip archive or a workbook; unpack it, or save the sheet as CSV"},

       {"\xFD\x37zX", "packed with xz; unpack it"},
       {"PAR1\x15", "a Parquet file; save it as CSV, or load it through pandas"}}};
  for (const auto& [mark, what] : kOthers) {
    if (start.starts_with(mark)) return InvalidArgument("this is %s", what);
  }
  return nullptr;
}

std::unique_ptr<Codec> NewPacker(const std::filesystem::path& path) {
  if (LowerExtension(path) == ".gz") return std::make_unique<Gzip>(/*packs=*/true);
  if (LowerExtension(path) == ".zst") return std::make_unique<ZstdCompressor>();
  return nullptr;
}

std::string InnerExtension(const std::filesystem::path& path) {
  const std::string last = LowerExtension(path);
  return last == ".gz" || last == ".zst" ? LowerExtension(path.stem()) : last;
}

}  // namespace snapgraph

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>
#include <map>
#include <regex>

#include "base/text.h"
#include "formats/io/input_file.h"
#include "formats/vectors/point_file.h"

namespace snapgraph {
namespace {

using Decode = double (*)(const char*, bool swap);

template <class T>
double DecodeAs(const char* bytes, bool swap) {
  std::array<char, sizeof(T)> raw{};
  std::memcpy(raw.data(), bytes, sizeof(T));
  if (swap) std::ranges::reverse(raw);
  return static_cast<double>(std::bit_cast<T>(raw));
}

double DecodeHalf(const char* bytes, bool swap) {
  const auto bits = static_cast<int>(DecodeAs<uint16_t>(bytes, swap));
  const int exponent = bits >> 10 & 31;
  if (exponent == 31) return std::numeric_limits<double>::quiet_NaN();
  const double size =
      std::ldexp((bits & 1023) + (exponent > 0 ? 1024 : 0), std::max(exponent, 1) - 25);
  return bits >> 15 != 0 ? -size : size;
}

struct Header {
  Decode decode = nullptr;
  size_t item_bytes = 0;
  bool swap = false;
  bool by_column = false;
  size_t rows = 0;
  size_t columns = 1;
  size_t data_offset = 0;
};

absl::StatusOr<Header> ParseHeader(std::string_view file) {
  static const std::map<std::string, Decode> decoders = {
      {"f2", DecodeHalf},         {"f4", DecodeAs<float>},    {"f8", DecodeAs<double>},
      {"b1", DecodeAs<uint8_t>},  {"i1", DecodeAs<int8_t>},   {"i2", DecodeAs<int16_t>},
      {"i4", DecodeAs<int32_t>},  {"i8", DecodeAs<int64_t>},  {"u1", DecodeAs<uint8_t>},
      {"u2", DecodeAs<uint16_t>}, {"u4", DecodeAs<uint32_t>}, {"u8", DecodeAs<uint64_t>}};
  if (file.size() < 12 || !file.starts_with("\x93NUMPY"))
    return InvalidArgument("this is not a .npy file; write one with numpy.save");
  const size_t start = file[6] == 1 ? 10 : 12;
  const auto length =
      static_cast<size_t>((start == 10 ? DecodeAs<uint16_t> : DecodeAs<uint32_t>)(&file[8], false));
  // Far above any plain array's header, and short enough for std::regex.
  const std::string text(file.substr(start, std::min<size_t>(length, 1024)));

  std::smatch type;
  if (!std::regex_search(text, type, std::regex(R"('descr': *'([<>|=])(\w\d)')")) ||
      !decoders.contains(type[2])) {
    return InvalidArgument(
        "the array is not of plain floats or integers; convert it with astype('float32')");
  }
  std::smatch shape;
  if (!std::regex_search(text, shape,
                         std::regex(R"('shape': *\((\d{1,9})L?, *(?:(\d{1,9})L?,? *)?\))"))) {
    return InvalidArgument(
        "the array is not a matrix; give it a row for each point, as with reshape(len(x), -1)");
  }
  return Header{.decode = decoders.at(type[2]),
                .item_bytes = static_cast<size_t>(type.str(2)[1] - '0'),
                .swap = type[1] == ">",
                .by_column = std::regex_search(text, std::regex("'fortran_order': *True")),
                .rows = std::stoul(shape[1]),
                .columns = shape[2].matched ? std::stoul(shape[2]) : 1,
                .data_offset = start + length};
}

absl::StatusOr<PointRows> Read(InputFile input) {
  std::string file;
  while (true) {
    SG_ASSIGN_OR_RETURN(const std::string_view bytes, input.Read());
    if (bytes.empty()) break;
    file += bytes;
  }
  SG_ASSIGN_OR_RETURN(const Header header, ParseHeader(file));
  if (header.rows * header.columns == 0) return InvalidArgument("the array is empty");
  if (file.size() != header.data_offset + header.rows * header.columns * header.item_bytes) {
    return InvalidArgument("its size does not fit its shape of %d by %d; save or fetch it again",
                           header.rows, header.columns);
  }
  PointRows points;
  std::vector<double> row(header.columns);
  for (size_t i = 0; i < header.rows; ++i) {
    for (size_t j = 0; j < row.size(); ++j) {
      const size_t item = header.by_column ? j * header.rows + i : i * header.columns + j;
      row[j] = header.decode(&file[header.data_offset + item * header.item_bytes], header.swap);
    }
    if (const absl::Status status = points.Add(row); !status.ok())
      return InvalidArgument("row %d (index %d): %s", i + 1, i, status.message());
  }
  return points;
}

}  // namespace

absl::StatusOr<PointRows> ReadNpyPoints(const std::string& path) {
  SG_ASSIGN_OR_RETURN(InputFile input, InputFile::Open(path));
  absl::StatusOr<PointRows> points = Read(std::move(input));
  if (!points.ok()) return InvalidArgument("%s: %s", Printable(path), points.status().message());
  return points;
}

}  // namespace snapgraph

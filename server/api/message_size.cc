#include "server/api/message_size.h"

#include <google/protobuf/descriptor.pb.h>
#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/message.h>
#include <google/protobuf/wire_format_lite.h>

#include "absl/container/flat_hash_map.h"

namespace snapgraph {
namespace {

using MessageType = google::protobuf::Descriptor;
using google::protobuf::FieldDescriptor;
using Wire = google::protobuf::internal::WireFormatLite;

class SizeCounter {
 public:
  SizeCounter(google::protobuf::io::ZeroCopyInputStream& bytes, uint64_t limit)
      : input_(&bytes), limit_(limit) {}

  // Returns whether there is more to count after this message.
  bool AddFields(const MessageType& type) {
    while (const uint32_t tag = input_.ReadTag()) {
      if (!AddField(type.FindFieldByNumber(Wire::GetTagFieldNumber(tag)), tag) || total_ > limit_)
        return false;
    }
    return true;
  }

  uint64_t total() const { return total_; }

 private:
  // An element's allocation and its pointer, in an array that may be half empty, and a handler's
  // view of it.
  static constexpr uint64_t kElementBytes = 48;
  static constexpr uint64_t kStringBytes = sizeof(std::string) + kElementBytes;

  // `field` is null for an unknown one, which the parser keeps too.
  bool AddField(const FieldDescriptor* field, uint32_t tag) {
    switch (Wire::GetTagWireType(tag)) {
      case Wire::WIRETYPE_LENGTH_DELIMITED:
        return AddBytes(field);
      case Wire::WIRETYPE_START_GROUP:
      case Wire::WIRETYPE_END_GROUP:
        total_ += kStringBytes;
        return true;
      default:
        if (field == nullptr || field->is_repeated()) total_ += 32;
        return Wire::SkipField(&input_, tag);
    }
  }

  bool AddBytes(const FieldDescriptor* field) {
    int length = 0;
    if (!input_.ReadVarintSizeAsInt(&length)) return false;
    if (field != nullptr && field->message_type() != nullptr)
      return AddMessage(*field->message_type(), length);
    uint64_t growth = 1;
    if (field != nullptr && field->is_packable()) {
      // A varint of one byte becomes four.
      const auto wire_type =
          Wire::WireTypeForFieldType(static_cast<Wire::FieldType>(field->type()));
      growth = wire_type == Wire::WIRETYPE_VARINT ? 6 : 2;
    }
    total_ += kStringBytes + growth * length;
    return input_.Skip(length);
  }

  bool AddMessage(const MessageType& type, int length) {
    uint64_t& empty_size = empty_sizes_[&type];
    // A map's entry cannot be asked: protobuf 3.21 crashes if its value is a message.
    if (type.options().map_entry()) empty_size = kStringBytes;
    if (empty_size == 0)
      empty_size = google::protobuf::MessageFactory::generated_factory()
                       ->GetPrototype(&type)
                       ->SpaceUsedLong();
    total_ += empty_size + kElementBytes;
    const auto [outer, depth_left] = input_.IncrementRecursionDepthAndPushLimit(length);
    return depth_left >= 0 && AddFields(type) && input_.DecrementRecursionDepthAndPopLimit(outer);
  }

  google::protobuf::io::CodedInputStream input_;
  const uint64_t limit_;
  uint64_t total_ = 0;
  absl::flat_hash_map<const MessageType*, uint64_t> empty_sizes_;
};

}  // namespace

uint64_t ParsedSize(const MessageType& type, google::protobuf::io::ZeroCopyInputStream& bytes,
                    uint64_t limit) {
  SizeCounter counter(bytes, limit);
  counter.AddFields(type);
  return counter.total();
}

}  // namespace snapgraph

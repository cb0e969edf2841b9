#include "server/http/json_printer.h"

#include <google/protobuf/util/json_util.h>
#include <google/protobuf/util/message_differencer.h>
#include <gtest/gtest.h>

#include <limits>
#include <memory>
#include <random>

#include "snapgraph/v1/snapgraph.pb.h"

namespace snapgraph {
namespace {

namespace pb = google::protobuf;

// Sets about half of the fields, to values at the edges of their types.
void FillAtRandom(pb::Message& message, std::mt19937& random, int depth) {
  using Field = pb::FieldDescriptor;
  const pb::Reflection& fields = *message.GetReflection();
  const pb::Descriptor& type = *message.GetDescriptor();
  if (type.file()->package() == "google.protobuf") {  // A time or a length of time.
    fields.SetInt64(&message, type.field(0), static_cast<int64_t>(random()));
    return fields.SetInt32(&message, type.field(1), random() % 2 == 0 ? 0 : 5'000'000);
  }
  const auto pick = [&]<class T>(std::initializer_list<T> values) {
    return values.begin()[random() % values.size()];
  };
  for (int i = 0; i < type.field_count(); ++i) {
    const Field* const field = type.field(i);
    const auto put = [&](auto set, auto add, auto value) {
      (fields.*(field->is_repeated() ? add : set))(&message, field, value);
    };
    for (size_t count = random() % 3; count > 0; --count) {
      using pb::Reflection;
      if (field->is_map() && fields.FieldSize(message, field) > 0) break;
      if (field->cpp_type() == Field::CPPTYPE_MESSAGE && depth > 0) {
        FillAtRandom(field->is_repeated() ? *fields.AddMessage(&message, field)
                                          : *fields.MutableMessage(&message, field),
                     random, depth - 1);
      } else if (field->cpp_type() == Field::CPPTYPE_STRING) {
        put(&Reflection::SetString, &Reflection::AddString,
            pick({"", "plain", "<\"\\\t\x01>", "\u00e9\u2028\U0001F600"}));
      } else if (field->cpp_type() == Field::CPPTYPE_DOUBLE) {
        put(&Reflection::SetDouble, &Reflection::AddDouble,
            pick({0.0, 0.1, -1e300, 1.0 / 3, std::numeric_limits<double>::infinity()}));
      } else if (field->cpp_type() == Field::CPPTYPE_FLOAT) {
        put(&Reflection::SetFloat, &Reflection::AddFloat, pick({0.0F, 0.1F, -1e30F, 1.0F / 3}));
      } else if (field->cpp_type() == Field::CPPTYPE_UINT64) {
        put(&Reflection::SetUInt64, &Reflection::AddUInt64, pick({0UL, ~0UL}));
      } else if (field->cpp_type() == Field::CPPTYPE_INT64) {
        put(&Reflection::SetInt64, &Reflection::AddInt64, pick({0L, -(1L << 62) - 1}));
      } else if (field->cpp_type() == Field::CPPTYPE_UINT32) {
        put(&Reflection::SetUInt32, &Reflection::AddUInt32, pick({0U, ~0U}));
      } else if (field->cpp_type() == Field::CPPTYPE_INT32) {
        put(&Reflection::SetInt32, &Reflection::AddInt32, pick({0, -7}));
      } else if (field->cpp_type() == Field::CPPTYPE_ENUM) {
        put(&Reflection::SetEnumValue, &Reflection::AddEnumValue, pick({0, 1, 99}));
      } else if (field->cpp_type() == Field::CPPTYPE_BOOL) {
        put(&Reflection::SetBool, &Reflection::AddBool, pick({false, true}));
      }
    }
  }
}

TEST(JsonPrinter, ProtobufReadsEveryReplyBackAsItWas) {
  const pb::ServiceDescriptor& service =
      *pb::DescriptorPool::generated_pool()->FindServiceByName("snapgraph.v1.Snapgraph");
  std::mt19937 random(1);
  for (int round = 0; round < 5 * service.method_count(); ++round) {
    const pb::Message& empty = *pb::MessageFactory::generated_factory()->GetPrototype(
        service.method(round % service.method_count())->output_type());
    const std::unique_ptr<pb::Message> reply(empty.New());
    const std::unique_ptr<pb::Message> read(empty.New());
    FillAtRandom(*reply, random, 6);
    const std::string json = MessageToJson(*reply);
    ASSERT_TRUE(pb::util::JsonStringToMessage(json, read.get()).ok()) << json;
    EXPECT_TRUE(pb::util::MessageDifferencer::Equivalent(*reply, *read)) << json;
    EXPECT_EQ(json.find_first_of("<\n"), std::string::npos);
  }
}

}  // namespace
}  // namespace snapgraph

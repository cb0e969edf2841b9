#include "server/signatures/kept_signatures.h"

#include <string>

#include "storage/kv/bytes.h"

namespace snapgraph {
namespace {

template <class... Numbers>
std::string Varints(Numbers... numbers) {
  std::string out;
  (AppendVarint(static_cast<uint64_t>(numbers), out), ...);
  return out;
}

// Default times count as none, so that another math library's last bits begin no new history.
std::string Topic(const SignatureOptions& options) {
  std::string topic =
      "signature" + Varints(options.descriptor, options.method, options.normalization,
                            *options.matrix, options.slaq.probes, options.slaq.steps,
                            options.slaq.seed, options.ends);
  AppendFloat(options.slaq.tolerance.value_or(0), topic);
  if (options.times == DefaultTimes(options.descriptor)) return topic;
  for (const double time : options.times) AppendFloat(time, topic);
  return topic;
}

}  // namespace

absl::Status KeepSignature(SignatureHistory& signature_history, std::string_view graph,
                           const SignatureOptions& options, const DatedSignature& dated) {
  const Signature& signature = dated.signature;
  std::string value = Varints(dated.time, signature.method, signature.sampled_nodes,
                              signature.probes, signature.steps, signature.missed_tolerance);
  for (size_t i = 0; i < signature.values.size(); ++i) {
    AppendFloat(signature.values[i], value);
    AppendFloat(signature.errors[i], value);
  }
  const auto time_of = [](std::string_view kept) {
    return static_cast<int64_t>(ByteReader(kept).Varint());
  };
  return signature_history.Put(graph, Topic(options), {dated.revision, std::move(value)}, time_of);
}

absl::StatusOr<std::optional<DatedSignature>> LatestSignature(
    const SignatureHistory& signature_history, std::string_view graph,
    const SignatureOptions& options, uint64_t revision) {
  SG_ASSIGN_OR_RETURN(const std::optional<SignatureHistory::Item> item,
                      signature_history.Latest(graph, Topic(options), revision));
  if (!item) return std::optional<DatedSignature>();
  const auto [its_revision, value] = *item;
  ByteReader reader(value);
  DatedSignature dated{
      .revision = its_revision, .time = static_cast<int64_t>(reader.Varint()), .kept = true};
  Signature& signature = dated.signature = {.descriptor = options.descriptor,
                                            .method = static_cast<SpectralMethod>(reader.Varint()),
                                            .times = options.times,
                                            .sampled_nodes = reader.Varint(),
                                            .probes = reader.Varint(),
                                            .steps = reader.Varint(),
                                            .missed_tolerance = reader.Varint() != 0};
  for (size_t i = 0; i < options.value_count(); ++i) {
    signature.values.push_back(reader.Float<double>());
    signature.errors.push_back(reader.Float<double>());
  }
  if (!reader.finished()) return Damaged("a signature does not decode");
  return std::optional(std::move(dated));
}

}  // namespace snapgraph

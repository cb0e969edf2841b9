#include "server/signatures/kept_signatures.h"

#include <string>
#include <utility>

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

absl::Status KeepSignature(Store& store, std::string_view graph, const SignatureOptions& options,
                           const DatedSignature& dated) {
  const Signature& signature = dated.signature;
  records::Signature record;
  record.set_time(dated.time);
  record.set_method(static_cast<int32_t>(signature.method));
  record.set_sampled_nodes(signature.sampled_nodes);
  record.set_probes(signature.probes);
  record.set_steps(signature.steps);
  record.set_missed_tolerance(signature.missed_tolerance);
  record.mutable_values()->Add(signature.values.begin(), signature.values.end());
  record.mutable_errors()->Add(signature.errors.begin(), signature.errors.end());
  return store.KeepSignature(graph, Topic(options), {dated.revision, std::move(record)});
}

absl::StatusOr<std::optional<DatedSignature>> LatestSignature(
    const SignatureHistory& signature_history, std::string_view graph,
    const SignatureOptions& options, uint64_t revision) {
  SG_ASSIGN_OR_RETURN(const std::optional<SignatureHistory::Item> item,
                      signature_history.Latest(graph, Topic(options), revision));
  if (!item) return std::optional<DatedSignature>();
  const records::Signature& record = item->signature;
  DatedSignature dated{.revision = item->revision, .time = record.time(), .kept = true};
  Signature& signature = dated.signature = {.descriptor = options.descriptor,
                                            .method = static_cast<SpectralMethod>(record.method()),
                                            .times = options.times,
                                            .sampled_nodes = record.sampled_nodes(),
                                            .probes = record.probes(),
                                            .steps = record.steps(),
                                            .missed_tolerance = record.missed_tolerance()};
  signature.values.assign(record.values().begin(), record.values().end());
  signature.errors.assign(record.errors().begin(), record.errors().end());
  if (signature.values.size() != options.value_count() ||
      signature.errors.size() != options.value_count())
    return Damaged("a signature does not decode");
  return std::optional(std::move(dated));
}

}  // namespace snapgraph

#include "server/attributes/condition.h"

#include <algorithm>

#include "storage/attributes/columns.h"
#include "storage/kv/bytes.h"

namespace snapgraph {
namespace {

using Selection = std::shared_ptr<const Roaring>;

// For what the snapshot keeps.
Selection Unowned(const Roaring& nodes) { return {Selection(), &nodes}; }

Selection UnionOf(const std::vector<Selection>& parts) {
  if (parts.size() == 1) return parts[0];
  std::vector<const Roaring*> inputs;
  inputs.reserve(parts.size());
  for (const Selection& part : parts) inputs.push_back(part.get());
  return std::make_shared<const Roaring>(
      parts.empty() ? Roaring() : Roaring::fastunion(inputs.size(), inputs.data()));
}

}  // namespace

bool Condition::MatchesText(std::string_view text) const {
  if (text.empty()) return false;
  switch (comparator_) {
    case Comparator::kLess:
      return text < texts_[0];
    case Comparator::kAtMost:
      return text <= texts_[0];
    case Comparator::kGreater:
      return text > texts_[0];
    case Comparator::kAtLeast:
      return text >= texts_[0];
    default:
      return texts_.size() == 1 ? text == texts_[0]
                                : std::binary_search(texts_.begin(), texts_.end(), text);
  }
}

bool Condition::Matches(NodeId id) const {
  const auto matches = [id](const Condition& operand) { return operand.Matches(id); };
  switch (type_) {
    case Type::kAnd:
      return std::ranges::all_of(operands_, matches);
    case Type::kOr:
      return std::ranges::any_of(operands_, matches);
    case Type::kNot:
      return !matches(operands_[0]);
    case Type::kKind:
      return kinds_.Has(nodes_->kind(id));
    case Type::kHasValue:
      return column_->Has(id);
    case Type::kTags:
      return std::ranges::any_of(column_->tags()->TagsOf(id),
                                 [&](TagId tag) { return std::ranges::binary_search(tags_, tag); });
    case Type::kRange: {
      const double number = std::get<NumberColumn>(column_->values).Number(id);
      return number >= low_ && number <= high_;
    }
    case Type::kFlag:
      return std::get<FlagColumn>(column_->values).NodesWith(flag_).contains(id);
    case Type::kText:
      break;
  }
  return MatchesText(std::get<TextColumn>(column_->values).Text(id));
}

bool Condition::TestsKinds() const {
  return type_ == Type::kKind || std::ranges::any_of(operands_, &Condition::TestsKinds);
}

bool Condition::MayBe(bool outcome, KindId kind) const {
  if (type_ == Type::kKind) return kinds_.Has(kind) == outcome;
  if (type_ == Type::kNot) return operands_[0].MayBe(!outcome, kind);
  if (type_ != Type::kAnd && type_ != Type::kOr) return true;
  const auto may_be = [&](const Condition& operand) { return operand.MayBe(outcome, kind); };
  return (type_ == Type::kAnd) == outcome ? std::ranges::all_of(operands_, may_be)
                                          : std::ranges::any_of(operands_, may_be);
}

double Condition::EstimateShare() const {
  constexpr uint64_t kSample = 256;
  uint64_t matches = 0;
  for (uint64_t i = 0; i < kSample && nodes_->size() > 0; ++i)
    matches += Matches(static_cast<NodeId>((SplitMix64(i) >> 32) * nodes_->size() >> 32)) ? 1 : 0;
  return static_cast<double>(matches) / kSample;
}

Roaring Condition::Scan() const {
  if (type_ == Type::kRange) return std::get<NumberColumn>(column_->values).Between(low_, high_);
  Roaring found;
  for (NodeId id = 0; id < nodes_->size(); ++id) {
    if (Matches(id)) found.add(id);
  }
  return found;
}

// Begins with the operand that matches fewest.
absl::StatusOr<Selection> Condition::SelectAll(const Cancellation& cancellation) const {
  constexpr uint64_t kScannedPerTest = 32;  // A test of one node costs as much as scanning so many.
  std::vector<std::pair<double, const Condition*>> order;
  order.reserve(operands_.size());
  for (const Condition& operand : operands_)
    order.emplace_back(
        operand.EstimateShare() + (operand.type_ == Type::kTags ? 0 : 1.0 / kScannedPerTest),
        &operand);
  std::ranges::sort(order);
  SG_ASSIGN_OR_RETURN(Selection left, order[0].second->Select(cancellation));
  for (size_t i = 1; i < order.size(); ++i) {
    const Condition& next = *order[i].second;
    if (next.type_ == Type::kTags || next.type_ == Type::kFlag ||
        kScannedPerTest * left->cardinality() > nodes_->size()) {
      SG_ASSIGN_OR_RETURN(const Selection other, next.Select(cancellation));
      left = std::make_shared<const Roaring>(*left & *other);
      continue;
    }
    std::vector<NodeId> ids;
    for (size_t tested = 0; const NodeId id : IdsOf(*left)) {
      if (tested++ % kTestsPerCheck == 0) SG_RETURN_IF_ERROR(cancellation.Check());
      if (next.Matches(id)) ids.push_back(id);
    }
    left = std::make_shared<const Roaring>(ids.size(), ids.data());
  }
  return left;
}

absl::StatusOr<Selection> Condition::Select(const Cancellation& cancellation) const {
  SG_RETURN_IF_ERROR(cancellation.Check());
  if (type_ == Type::kAnd) return SelectAll(cancellation);
  if (type_ == Type::kKind) return std::make_shared<const Roaring>(Scan());
  if (type_ == Type::kFlag) return Unowned(std::get<FlagColumn>(column_->values).NodesWith(flag_));
  if (type_ == Type::kHasValue || type_ == Type::kRange || type_ == Type::kText) {
    std::string key = {static_cast<char>(type_), static_cast<char>(comparator_)};
    for (const double bound : {low_, high_}) AppendFloat(bound, key);
    for (const std::string& text : texts_) AppendText(text, key);
    return column_->scans.Get(key, [this] { return Scan(); });
  }
  std::vector<Selection> parts;
  parts.reserve(tags_.size() + operands_.size());
  for (const TagId tag : tags_) parts.push_back(column_->tags()->tag(tag).postings.nodes());
  for (const Condition& operand : operands_) {
    SG_ASSIGN_OR_RETURN(parts.emplace_back(), operand.Select(cancellation));
  }
  if (type_ != Type::kNot) return UnionOf(parts);
  auto others = std::make_shared<Roaring>(*parts[0]);
  others->flip(0, nodes_->size());
  return others;
}

}  // namespace snapgraph

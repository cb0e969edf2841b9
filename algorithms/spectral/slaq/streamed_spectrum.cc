#include "algorithms/spectral/slaq/streamed_spectrum.h"

#include <atomic>
#include <cmath>
#include <limits>
#include <memory>
#include <numeric>
#include <optional>
#include <utility>

#include "algorithms/spectral/split.h"
#include "base/zeroed_memory.h"

namespace snapgraph {
namespace {

// All that an entry needs to know of its column, in one memory access.
struct Column {
  NodeId row;   // Among the sampled nodes, or else among the solved ones.
  float scale;  // NodeScale(), or 0 for a solved node.
};

// Its rows are the sampled nodes, by ascending id.
struct StreamedMatrix final : StripedMatrix {
  struct Rows {
    std::vector<uint64_t> offsets = {0};
    std::vector<Entry> entries;
  };

  StreamedMatrix(const RowSource& graph, uint64_t spare_bytes)
      : source(graph),
        pieces(CutIntoPieces(graph, kStreamedStripeWork)),
        columns(MakeZeroedArray<Column>(graph.node_count())),
        kept(pieces.size()),
        room(static_cast<int64_t>(spare_bytes)) {}

  absl::Status WithStripe(size_t index, absl::FunctionRef<void(const Stripe&)> use) const override {
    std::optional<Rows>& stripe = kept[index];
    bool stays = true;
    if (!stripe) {
      Rows fresh;
      if (stripe_starts[index] < stripe_starts[index + 1]) {
        SG_ASSIGN_OR_RETURN(const CsrGraph piece, source.Read(pieces[index], pieces[index + 1]));
        fresh.offsets.reserve(piece.node_count() + 1);
        Fill(pieces[index], piece, fresh.offsets, fresh.entries);
      }
      const auto bytes = static_cast<int64_t>(sizeof(Entry) * fresh.entries.size() +
                                              sizeof(uint64_t) * fresh.offsets.capacity());
      stays = room > 0 && (room -= bytes) >= 0;
      stripe = std::move(fresh);
    }
    use({stripe_starts[index], stripe->offsets, stripe->entries.data()});
    if (!stays) stripe.reset();
    return absl::OkStatus();
  }

  void Fill(NodeId first, const CsrGraph& piece, std::vector<uint64_t>& offsets,
            std::vector<Entry>& entries) const {
    // The random reads have a loop of their own, in which many are under way at once.
    const std::span<const NodeId> neighbors = piece.all_neighbors();
    std::vector<Column> found(neighbors.size());
    for (size_t k = 0; k < neighbors.size(); ++k) {
      __builtin_prefetch(&columns[neighbors[std::min(k + 64, neighbors.size() - 1)]]);
      found[k] = columns[neighbors[k]];
    }
    entries.resize(neighbors.size() + piece.node_count() + kPadding);
    Entry* entry = entries.data();
    const Column* others = found.data();
    for (NodeId i = 0; i < piece.node_count(); others += piece.node(i++).degree) {
      const Column own = columns[first + i];
      if (own.scale == 0) continue;
      const Row row = piece.row(i);
      const double factor = OffDiagonalSign(matrix) * own.scale / unit;
      for (size_t k = 0; k < row.neighbors.size(); ++k) {
        const double value = factor * others[k].scale * row.weight(k);
        *entry++ = {others[k].row, others[k].row == own.row ? 0 : static_cast<float>(value)};
      }
      if (diagonal[own.row] != 0) *entry++ = {own.row, diagonal[own.row]};
      offsets.push_back(entry - entries.data());
    }
  }

  const RowSource& source;
  const std::vector<NodeId> pieces;  // Each stripe's first node.
  const ZeroedArray<Column> columns;
  std::vector<float> diagonal;
  mutable std::vector<std::optional<Rows>> kept;  // By stripe, which one thread uses at a time.
  mutable std::atomic<int64_t> room;              // The bytes that are left for those.
};

// Numbers the nodes of either part, and sets the matrix's components and stripes.
absl::Status DivideNodes(SpectralMethod method, const WorkContext& context,
                         StreamedMatrix& matrix) {
  constexpr uint32_t kSolved = std::numeric_limits<uint32_t>::max();
  SG_ASSIGN_OR_RETURN(const Components components, FindComponents(matrix.source, context));
  std::vector<uint32_t> labels(matrix.source.node_count(), kSolved);
  for (const size_t index : SplitComponents(method, components).sampled) {
    for (const NodeId node : components[index])
      labels[node] = static_cast<uint32_t>(matrix.component_count);
    ++matrix.component_count;
  }
  NodeId sampled = 0;
  for (size_t piece = 0; piece + 1 < matrix.pieces.size(); ++piece) {
    matrix.stripe_starts.push_back(sampled);
    for (NodeId id = matrix.pieces[piece]; id < matrix.pieces[piece + 1]; ++id)
      matrix.columns[id] = labels[id] == kSolved ? Column{id - sampled, 0} : Column{sampled++, 1};
  }
  matrix.stripe_starts.push_back(sampled);
  std::erase(labels, kSolved);
  matrix.components = std::move(labels);
  return absl::OkStatus();
}

// What one pass over the rows finds, in the graph's own units.
class Survey {
 public:
  explicit Survey(StreamedMatrix& matrix) : matrix_(matrix) {
    const size_t rows = matrix.components.size();
    matrix.key_hashes.reserve(rows);
    for (auto* list : {&scales_, &diagonal_, &strengths_}) list->reserve(rows);
  }

  void Add(NodeId id, uint64_t key_hash, const Row& row) {
    Column& own = matrix_.columns[id];
    if (own.scale == 0) {
      renumbered_.clear();
      for (const NodeId neighbor : row.neighbors)
        renumbered_.push_back(matrix_.columns[neighbor].row);
      solved_.AddNode(key_hash, renumbered_, row.weight_span());
      return;
    }
    const double scale = NodeScale(matrix_.matrix, row);
    own.scale = static_cast<float>(scale);
    matrix_.key_hashes.push_back(key_hash);
    scales_.push_back(scale);
    diagonal_.push_back(DiagonalEntry(matrix_.matrix, row, id));
    strengths_.push_back(row.strength);
    double squares = 0;
    for (size_t k = 0; k < row.neighbors.size() && row.neighbors[k] < id; ++k) {
      const double entry = row.weight(k) * scale * scales_[matrix_.columns[row.neighbors[k]].row];
      squares += entry * entry;
    }
    off_diagonal_squares_ += 2 * squares;
  }

  const CsrGraph& solved() const { return solved_; }
  double sampled_trace() const { return std::accumulate(diagonal_.begin(), diagonal_.end(), 0.0); }

  // Completes the matrix, which has a row, and returns its moments.
  std::vector<double> Finish() {
    matrix_.ChooseScale(IsLaplacian(matrix_.matrix) ? diagonal_ : strengths_);
    matrix_.SetNullVectors(scales_);
    matrix_.diagonal.reserve(diagonal_.size());
    long double trace = 0;
    long double squares = off_diagonal_squares_ / matrix_.unit / matrix_.unit;
    for (const double entry : diagonal_) {
      const double scaled = (entry - matrix_.shift) / matrix_.unit;
      matrix_.diagonal.push_back(static_cast<float>(scaled));
      trace += scaled;
      squares += scaled * scaled;
    }
    return {static_cast<double>(diagonal_.size()), static_cast<double>(trace),
            static_cast<double>(squares)};
  }

 private:
  StreamedMatrix& matrix_;
  CsrGraph solved_;
  std::vector<NodeId> renumbered_;
  std::vector<double> scales_;
  std::vector<double> diagonal_;
  std::vector<double> strengths_;
  long double off_diagonal_squares_ = 0;
};

}  // namespace

absl::StatusOr<Spectrum> StreamedSpectrum(const RowSource& source, const SignatureOptions& options,
                                          uint64_t spare_bytes, const WorkContext& context) {
  auto matrix = std::make_unique<StreamedMatrix>(source, spare_bytes);
  matrix->matrix = *options.matrix;
  SG_RETURN_IF_ERROR(DivideNodes(options.method, context.Stage(0, 0.4), *matrix));
  Survey survey(*matrix);
  SG_RETURN_IF_ERROR(
      ForEachPiece(source, context.Stage(0.4, 0.8), [&](NodeId first, const CsrGraph& piece) {
        for (NodeId i = 0; i < piece.node_count(); ++i)
          survey.Add(first + i, piece.node(i).key_hash, piece.row(i));
      }));

  SG_ASSIGN_OR_RETURN(const Components small,
                      FindComponents(survey.solved(), context.cancellation));
  SG_ASSIGN_OR_RETURN(
      Spectrum spectrum,
      SplitSpectrum(survey.solved(), small, SplitComponents(SpectralMethod::kExact, small), options,
                    0, context.Stage(0.8, 1)));
  if (matrix->component_count == 0) return spectrum;
  if (IsLaplacian(matrix->matrix)) spectrum.zeroes += matrix->component_count;
  spectrum.trace += survey.sampled_trace();
  std::vector<double> moments = survey.Finish();
  spectrum.sampled.emplace(std::move(matrix), std::move(moments), options.slaq.seed);
  return spectrum;
}

}  // namespace snapgraph

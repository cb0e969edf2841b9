#include "algorithms/spectral/exact/interpolated_spectrum.h"

#include <Spectra/SymEigsSolver.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "algorithms/spectral/exact/exact_spectrum.h"
#include "algorithms/spectral/slaq/sparse_matrix.h"

namespace snapgraph {
namespace {

// Spectra's solver can be stopped only by an exception.
struct Stopped {
  absl::Status status;
};

// B + offset I for Spectra, in double precision.
class Product {
 public:
  using Scalar = double;

  Product(const CsrGraph& graph, const SparseMatrix& matrix, double offset,
          const Cancellation& cancellation)
      : graph_(graph), matrix_(matrix), offset_(offset), cancellation_(cancellation) {}

  Eigen::Index rows() const { return static_cast<Eigen::Index>(matrix_.rows()); }
  Eigen::Index cols() const { return rows(); }

  void perform_op(const double* x, double* y) const {
    if (absl::Status status = cancellation_.Check(); !status.ok()) throw Stopped{std::move(status)};
    for (size_t i = 0; i < matrix_.rows(); ++i) {
      const Row row = graph_.row(matrix_.nodes[i]);
      double sum = 0;
      for (size_t k = 0; k < row.neighbors.size(); ++k) {
        const NodeId column = matrix_.entries[matrix_.offsets[i] + k].column;
        if (column != i) sum += row.weight(k) * matrix_.scales[column] * x[column];
      }
      y[i] = OffDiagonalSign(matrix_.matrix) * matrix_.scales[i] * sum +
             (matrix_.diagonal[i] + offset_) * x[i];
    }
  }

 private:
  const CsrGraph& graph_;
  const SparseMatrix& matrix_;
  const double offset_;
  const Cancellation& cancellation_;
};

// Ascending.
absl::StatusOr<Eigen::VectorXd> SolveEnd(const CsrGraph& graph, const SparseMatrix& matrix,
                                         size_t count, Spectra::SortRule end,
                                         const Cancellation& cancellation) {
  absl::Status failure = absl::FailedPreconditionError(
      "the ends of this graph's spectrum did not converge; use the slaq method");
  const double offset = 1 - matrix.lowest;  // Spectra's tolerance is relative, which 0 cannot meet.
  Product product(graph, matrix, offset, cancellation);
  const auto wanted = static_cast<Eigen::Index>(count);
  try {
    Spectra::SymEigsSolver<Product> solver(product, wanted,
                                           std::max<Eigen::Index>(2 * wanted + 1, 60));
    solver.init();
    solver.compute(end, /*maxit=*/2000, /*tol=*/1e-7, Spectra::SortRule::SmallestAlge);
    if (solver.info() != Spectra::CompInfo::Successful || !solver.eigenvalues().allFinite())
      return failure;
    return (matrix.shift + matrix.unit * (solver.eigenvalues().array() - offset)).matrix().eval();
  } catch (const Stopped& stopped) {
    return stopped.status;
  } catch (const std::runtime_error&) {
    return failure;
  }
}

}  // namespace

absl::StatusOr<std::vector<double>> InterpolatedSpectrum(const CsrGraph& graph, Matrix matrix,
                                                         const Components& components,
                                                         std::vector<double> known, size_t ends,
                                                         const WorkContext& context) {
  // The whole spectrum's ends are among its components'.
  std::vector<size_t> small;
  for (size_t index = 0; index < components.size(); ++index) {
    if (components[index].size() <= std::max<size_t>(10 * ends, kDenseEnds)) {
      small.push_back(index);
      continue;
    }
    SG_ASSIGN_OR_RETURN(const SparseMatrix sparse,
                        MakeSparse(graph, matrix, components, {&index, 1}, context));
    constexpr std::array kEnds = {Spectra::SortRule::SmallestAlge, Spectra::SortRule::LargestAlge};
    std::array<Eigen::VectorXd, 2> found;
    SG_RETURN_IF_ERROR(context.pool.ParallelFor(2, [&](size_t end) -> absl::Status {
      SG_ASSIGN_OR_RETURN(found[end],
                          SolveEnd(graph, sparse, ends, kEnds[end], context.cancellation));
      return absl::OkStatus();
    }));
    known.insert(known.end(), found[0].begin() + (IsLaplacian(matrix) ? 1 : 0), found[0].end());
    known.insert(known.end(), found[1].begin(), found[1].end());
    SG_RETURN_IF_ERROR(
        context.Reach(0.9 * components.starts[index + 1] / components.starts.back()));
  }
  SG_ASSIGN_OR_RETURN(const std::vector<double> dense,
                      ExactSpectrum(graph, matrix, components, small, context.Stage(0.9, 1)));
  known.insert(known.end(), dense.begin(), dense.end());
  if (IsLaplacian(matrix))
    std::ranges::replace_if(known, [](double value) { return value < 0; }, 0);
  std::ranges::sort(known);

  const size_t size = graph.node_count();
  if (size <= 2 * ends) return known;
  std::vector<double> spectrum(size);
  std::copy_n(known.begin(), ends, spectrum.begin());
  std::copy_n(known.rbegin(), ends, spectrum.rbegin());
  for (size_t i = ends; i < size - ends; ++i) {
    spectrum[i] =
        std::lerp(spectrum[ends - 1], spectrum[size - ends],
                  static_cast<double>(i - ends + 1) / static_cast<double>(size - 2 * ends + 1));
  }
  return spectrum;
}

}  // namespace snapgraph

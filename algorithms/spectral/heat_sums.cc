#include "algorithms/spectral/heat_sums.h"

#include <algorithm>

// Highway compiles this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "algorithms/spectral/heat_sums.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// This must follow the two above.
#include <hwy/contrib/math/math-inl.h>

HWY_BEFORE_NAMESPACE();
namespace snapgraph::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

// `count` is a multiple of 8.
void AddHeat(double eigenvalue, double copies, const double* times, size_t count, double* sums) {
  const hn::CappedTag<double, 8> tag;
  const auto least = hn::Set(tag, -700);  // Below it the result would be denormal, and slow.
  for (size_t i = 0; i < count; i += hn::Lanes(tag)) {
    const auto exponent = hn::Set(tag, -eigenvalue) * hn::LoadU(tag, times + i);
    const auto term = hn::IfThenZeroElse(exponent < least, hn::Exp(tag, hn::Max(exponent, least)));
    hn::StoreU(hn::MulAdd(hn::Set(tag, copies), term, hn::LoadU(tag, sums + i)), tag, sums + i);
  }
}

}  // namespace snapgraph::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace snapgraph {

HWY_EXPORT(AddHeat);

std::vector<double> HeatSums(std::vector<double> eigenvalues, std::span<const double> times) {
  std::vector<double> padded((times.size() + 7) / 8 * 8);
  std::ranges::copy(times, padded.begin());
  std::vector<double> sums(padded.size());
  // Small components repeat their eigenvalues many times over. The least terms are summed first.
  std::ranges::sort(eigenvalues, std::greater());
  for (auto first = eigenvalues.begin(); first != eigenvalues.end();) {
    const auto end = std::find_if(first, eigenvalues.end(), [&](double x) { return x != *first; });
    HWY_DYNAMIC_DISPATCH(AddHeat)(*first, static_cast<double>(end - first), padded.data(),
                                  padded.size(), sums.data());
    first = end;
  }
  sums.resize(times.size());
  return sums;
}

}  // namespace snapgraph
#endif

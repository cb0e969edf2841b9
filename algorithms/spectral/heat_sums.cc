#include "algorithms/spectral/heat_sums.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <numbers>

// Highway compiles this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "algorithms/spectral/heat_sums.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace snapgraph::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

// The series of 2^x, which is good to 2e-16 from -1/2 to 1/2.
constexpr auto kSeries = [] {
  std::array<double, 13> terms = {1};
  for (size_t k = 1; k < terms.size(); ++k)
    terms[k] = terms[k - 1] * std::numbers::ln2 / static_cast<double>(k);
  return terms;
}();

// Most of a small graph's time goes here, and Highway's Exp takes twice as long, for a range and a
// last bit that are not needed. `count` is a multiple of 8.
void AddHeat(double eigenvalue, double copies, const double* times, size_t count, double* sums) {
  const hn::CappedTag<double, 8> tag;
  const hn::RebindToUnsigned<decltype(tag)> words;
  const auto rate = hn::Set(tag, -eigenvalue * std::numbers::log2e);
  // Adding this rounds to a whole number, and leaves that with a double's bias in the low bits.
  const auto rounder = hn::Set(tag, 0x1.8p52 + 1023);
  for (size_t i = 0; i < count; i += hn::Lanes(tag)) {
    const auto exponent =
        hn::Max(rate * hn::LoadU(tag, times + i), hn::Set(tag, -1023));  // There it gives 0.
    const auto rounded = exponent + rounder;
    const auto x = exponent - (rounded - rounder);
    const auto square = x * x;
    auto even = hn::Set(tag, kSeries[12]);
    auto odd = hn::Set(tag, kSeries[11]);
    for (size_t k = 10; k > 0; k -= 2) {
      even = hn::MulAdd(even, square, hn::Set(tag, kSeries[k]));
      odd = hn::MulAdd(odd, square, hn::Set(tag, kSeries[k - 1]));
    }
    const auto fraction = hn::MulAdd(hn::MulAdd(even, x, odd), x, hn::Set(tag, 1));
    const auto power = hn::BitCast(tag, hn::ShiftLeft<52>(hn::BitCast(words, rounded)));
    hn::StoreU(hn::MulAdd(power * hn::Set(tag, copies), fraction, hn::LoadU(tag, sums + i)), tag,
               sums + i);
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

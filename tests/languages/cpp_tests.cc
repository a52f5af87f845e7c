// blazer.hpp. Each test must also leave no device memory in use.
#include <blazer.hpp>

#include <atomic>
#include <cmath>
#include <cstdio>
#include <cstring>
#include <thread>

namespace {

using blz::along;
using blz::array;
using blz::range;
using blz::shape;
using blz::whole;
using complex = std::complex<double>;

int failures = 0;

void expect_at(int line, bool holds)
{
    if (!holds)
        std::printf("Line %d fails.\n", line);
    failures += !holds;
}

template <typename T = double> bool holds(const array &x, const std::vector<T> &values)
{
    return x.to_vector<T>() == values;
}

bool is_near(const array &x, const std::vector<complex> &values)
{
    const std::vector<complex> got = x.to_vector<complex>();
    bool near = got.size() == values.size();

    for (size_t i = 0; near && i < got.size(); i++)
        near = std::abs(got[i] - values[i]) < 1e-12;
    return near;
}

template <typename Action> bool throws(blz_status status, const char *words, Action action)
{
    try {
        action();
    } catch (const blz::error &failure) {
        return failure.status() == status && std::strstr(failure.what(), words);
    }
    return false;
}

#define EXPECT(...) expect_at(__LINE__, __VA_ARGS__)
#define EXPECT_THROW(status, words, ...) EXPECT(throws(status, words, [&] { __VA_ARGS__; }))

// 1 3 5
// 2 4 6
array matrix()
{
    return {{2, 3}, std::vector<double>{1, 2, 3, 4, 5, 6}};
}

void arrays_are_values()
{
    array a{1, 2, 3};
    const array copy = a;
    const array pending = a + 1;

    a(0) = 10;
    a *= 2;
    EXPECT(holds(a, {20, 4, 6}) && holds(copy, {1, 2, 3}) && holds(pending, {2, 3, 4}));

    const array &same = a;
    a = same;
    const array moved = std::move(a);
    EXPECT(holds(moved, {20, 4, 6}));
    EXPECT_THROW(BLZ_ERR_ARGUMENT, "NULL", array() + 1);
    EXPECT_THROW(BLZ_ERR_ARGUMENT, "NULL", array().item());
    EXPECT(array().size() == 0 && array().dims().empty());
}

template <typename T> bool comes_back(blz_type type, const std::vector<T> &values)
{
    const array x(values);
    return x.type() == type && x.dims() == shape{2, 1} && holds(x, values);
}

void every_type_goes_there_and_back()
{
    EXPECT(comes_back<float>(BLZ_SINGLE, {0.1F, -2}));
    EXPECT(comes_back<complex>(BLZ_COMPLEX_DOUBLE, {{1, 2}, {3, -4}}));
    EXPECT(comes_back<std::complex<float>>(BLZ_COMPLEX_SINGLE, {{1, 2}, {3, -4}}));
    EXPECT(comes_back<bool>(BLZ_LOGICAL, {true, false}));
    EXPECT(comes_back<int8_t>(BLZ_INT8, {-128, 127}));
    EXPECT(comes_back<uint16_t>(BLZ_UINT16, {0, 65535}));
    EXPECT(comes_back<int>(BLZ_INT32, {INT32_MIN, 1}));
    EXPECT(comes_back<uint64_t>(BLZ_UINT64, {UINT64_MAX, 1}));
    EXPECT(holds<uint8_t>(array{-1, 2.5, 300}, {0, 3, 255}));
    EXPECT(holds(array(std::vector<double>()) + 1, {}));
    EXPECT_THROW(BLZ_ERR_SIZE, "3 values", array({2, 2}, std::vector<double>(3)));
    EXPECT_THROW(BLZ_ERR_SIZE, "6 elements", matrix().item());
    EXPECT_THROW(BLZ_ERR_TYPE, "complex", (matrix() * complex(0, 1)).to_vector());
}

void numbers_take_the_type_of_the_array()
{
    const int64_t odd = (INT64_C(1) << 53) + 1;
    const array x{1, 2};

    EXPECT(holds(x / 4, {0.25, 0.5}) && holds(1 - x, {0, -1}));
    EXPECT((x.as<float>() * 0.1).type() == BLZ_SINGLE && (x * 0.5F).type() == BLZ_DOUBLE);
    EXPECT((x * size_t{2}).type() == BLZ_DOUBLE);
    EXPECT(holds<int64_t>(x.as<int64_t>() + odd, {odd + 1, odd + 2}));
    EXPECT(is_near(x * complex(0, 1), {{0, 1}, {0, 2}}));
}

void operators_act_on_each_element()
{
    const array x{1, 2, 3};
    array y = x;

    EXPECT(holds(+x * x - -x, {2, 6, 12}));
    EXPECT(holds(x < 2, {1, 0, 0}) && holds(x <= 2, {1, 1, 0}) && holds(x == 2, {0, 1, 0}));
    EXPECT(holds(x > 2, {0, 0, 1}) && holds(x >= 2, {0, 1, 1}) && holds(x != 2, {1, 0, 1}));
    EXPECT(holds(x > 1 && x < 3, {0, 1, 0}) && holds(!(x < 2 || x > 2), {0, 1, 0}));
    EXPECT(holds(max(x, 2), {2, 2, 3}) && holds(min(2, x), {1, 2, 2}));
    EXPECT(holds(pow(x, 2), {1, 4, 9}) && holds(mod(-x, 3), {2, 1, 0}));
    EXPECT(holds(rem(-x, 3), {-1, -2, 0}) && holds(select(x > 1, x, -1), {-1, 2, 3}));
    EXPECT(holds(array{1, 2} + transpose(array{10, 20}), {11, 12, 21, 22}));
    ((y += 1) -= x) /= 4;
    EXPECT(holds(y, {0.25, 0.25, 0.25}));
}

void functions_agree_with_the_standard_library()
{
    const double v = 0.625;
    const array x{v};

#define SAME(function) EXPECT(is_near(function(x), {static_cast<double>(std::function(v))}))
    SAME(abs), SAME(floor), SAME(ceil), SAME(trunc), SAME(round), SAME(sqrt), SAME(cbrt);
    SAME(exp), SAME(expm1), SAME(log), SAME(log2), SAME(log10), SAME(log1p);
    SAME(sin), SAME(cos), SAME(tan), SAME(asin), SAME(acos), SAME(atan);
    SAME(sinh), SAME(cosh), SAME(tanh), SAME(asinh), SAME(atanh), SAME(erf), SAME(erfc);
    SAME(tgamma), SAME(isnan), SAME(isinf), SAME(isfinite);
    EXPECT(is_near(acosh(x + 1), {std::acosh(v + 1)}) && holds(sign(-x), {-1}));
    EXPECT(is_near(atan2(x, 2), {std::atan2(v, 2)}) && is_near(hypot(2, x), {std::hypot(2, v)}));

    const array z = x + complex(0, 2);
    EXPECT(holds(real(z), {v}) && holds(imag(conj(z)), {-2}));
    EXPECT(is_near(arg(z), {std::atan2(2, v)}));
}

void subscripts_read_parts()
{
    const array x = matrix();

    EXPECT(x(1, 2).item() == 6 && x(4).item() == 5);
    EXPECT(holds(x(0, whole), {1, 3, 5}) && x(0, whole).dims() == shape{1, 3});
    EXPECT(holds(x(range(1, 6, 2)), {2, 4, 6}) && holds(x(1, range(2, -1, -1)), {6, 4, 2}));
    EXPECT(holds(x(range(3, 3)), {}) && holds(x(whole, std::vector<int>{2, 0}), {5, 6, 1, 2}));
    EXPECT(holds(x(array{5, 0, 0}), {6, 1, 1}) && holds(x(x > 4), {5, 6}));
    EXPECT_THROW(BLZ_ERR_INDEX, "out of bound", x(2, 0));
    EXPECT_THROW(BLZ_ERR_INDEX, "step of 0", x(range(0, 1, 0)));
    EXPECT_THROW(BLZ_ERR_INDEX, "", x(range(INT64_MIN, INT64_MAX)));
}

void subscripts_assign_parts()
{
    array x = matrix();

    x(whole, 1) = array{30, 40};
    x(0, 0) = x(1, 2);
    x(1, whole) += 100;
    x(x > 130) = 0;
    EXPECT(holds(x, {6, 102, 30, 0, 5, 106}));
    x(0) *= 3, x(2) /= 10, x(4) -= 1;
    x(range(1, 6, 2)) = x(range(0, 6, 2));
    EXPECT(holds(x, {18, 18, 3, 3, 4, 4}));

    auto named = x(0, whole);
    x(0) = -1;
    EXPECT(holds(named, {18, 3, 4}));
    named = x(1, whole) + 1;
    named = x(0, 1);
    EXPECT_THROW(BLZ_ERR_SIZE, "nonconformant", x(0, whole) = array{1, 2});
    EXPECT(holds(named, {3}) && holds(x, {-1, 18, 3, 3, 4, 4}));
    static_assert(!std::is_assignable_v<array, array>, "assigning to a temporary would do nothing");
}

void arrays_are_made_and_reshaped()
{
    EXPECT(holds(blz::zeros({2}), {0, 0}) && blz::ones<float>({1, 2, 3}).size(2) == 3);
    EXPECT(holds(blz::eye(2), {1, 0, 0, 1}) && holds(blz::linspace(0, 1, 3), {0, 0.5, 1}));
    EXPECT(reshape(matrix(), {3, 2}).dims() == shape{3, 2});
    EXPECT(holds(permute(matrix(), {1, 0}), {1, 3, 5, 2, 4, 6}));
    EXPECT(holds(repmat(array{1, 2}, {2}), {1, 2, 1, 2}));
    EXPECT(holds(blz::cat(0, {array{1, 2}, array{3}}), {1, 2, 3}));

    blz::seed(7);
    const std::vector<double> drawn = blz::rand({4}).to_vector();
    EXPECT(!holds(blz::rand({4}), drawn) && min(blz::randn({100})).item() < 0);
    blz::seed(7);
    EXPECT(holds(blz::rand({4}), drawn));
}

void reductions_take_sets_of_dimensions()
{
    const array x = matrix();

    EXPECT(sum(x).item() == 21 && prod(x).item() == 720 && mean(x).item() == 3.5);
    EXPECT(holds(sum(x, along(0)), {3, 7, 11}) && holds(max(x, along(1)), {5, 6}));
    EXPECT(min(x, along(0, 1)).item() == 1 && argmax(x).item() == 5 && argmin(x).item() == 0);
    EXPECT(any(x > 5).item<bool>() && !all(x > 1).item<bool>());
    EXPECT(holds(cumsum(x, 1), {1, 2, 4, 6, 9, 12}) && holds(cumprod(x(whole, 1)), {3, 12}));
    EXPECT(holds(sort(array{3, 1, 2}), {1, 2, 3}) && holds(argsort(array{3, 1, 2}), {1, 2, 0}));
    EXPECT_THROW(BLZ_ERR_ARGUMENT, "dimension 32", sum(x, along(32)));
}

void products_solves_and_transforms()
{
    const array a({2, 2}, std::vector<double>{2, 0, 1, 4});

    EXPECT(holds(matmul(a, matrix()), {4, 8, 10, 16, 16, 24}));
    EXPECT(is_near(solve(a, array{4, 8}), {1, 2}));
    EXPECT(is_near(fft(array{1, 2, 3, 4}), {10, {-2, 2}, -2, {-2, -2}}));
    EXPECT(is_near(fft(matrix(), along(0)), {3, -1, 7, -1, 11, -1}));
    EXPECT(is_near(ifft(fft(matrix())), {1, 2, 3, 4, 5, 6}));
}

void functions_are_called_by_name()
{
    const auto [largest, place] = blz::call<2>("max", matrix(), blz::none, 2);
    const auto [low, high] = blz::arrayfun<2>("@(x) deal (x - 1, x + 1)", array{1, 2});

    EXPECT(holds(largest, {5, 6}) && holds(place, {3, 3}));
    EXPECT(holds(low, {0, 1}) && holds(high, {2, 3}));
    EXPECT(holds(blz::call("sort", array{1, 3, 2}, "descend"), {3, 2, 1}));
    EXPECT(holds(blz::apply("factorial", array{3, 4}), {6, 24}));
    EXPECT_THROW(BLZ_ERR_UNSUPPORTED, "no_such", blz::call("no_such", matrix()));
}

void errors_leave_other_arrays_unharmed()
{
    array x{4, -1};
    const array root = sqrt(x);

    EXPECT_THROW(BLZ_ERR_DOMAIN, "sqrt", root.to_vector());
    EXPECT_THROW(BLZ_ERR_SIZE, "nonconformant", x += array{1, 2, 3});
    EXPECT_THROW(BLZ_ERR_NO_DEVICE, "abacus", blz::use("abacus"));
    EXPECT(holds(x, {4, -1}) && holds(to_device(x, "cpu") * 2, {8, -2}));
}

// C++ keeps temporaries to the end of the statement, and the engine stores what is held.
void temporaries_are_not_stored()
{
    const array x(std::vector<double>(1 << 20, 1.0));
    const int64_t peak = blz_stat(BLZ_STAT_BYTES_PEAK);

    EXPECT(sum(select(x > 0, sqrt(4 * x) + x * x, 0)).item() == 3 << 20);
    EXPECT(blz::call("sum", blz::arrayfun("@(x) x + 1", exp(x - 1))).item() == 2 << 20);
    EXPECT(sum((x + 1)(range(0, 1 << 20))).item() == 2 << 20);
    EXPECT(blz_stat(BLZ_STAT_BYTES_PEAK) - peak < 1 << 20);
    EXPECT(blz::explain({x + 1}).find("kernel") != std::string::npos);
}

void threads_share_arrays()
{
    const array shared = blz::linspace(1, 1000, 1000);
    std::vector<std::thread> threads(4);
    std::atomic<int> right = 0;

    for (std::thread &thread : threads) {
        thread = std::thread([&] {
            for (int turn = 0; turn < 50; turn++)
                right += std::round(sum(shared * turn).item()) == 500500.0 * turn;
        });
    }
    for (std::thread &thread : threads)
        thread.join();
    EXPECT(right == 200);
}

} // namespace

int main()
{
    for (void (*test)() :
         {arrays_are_values, every_type_goes_there_and_back, numbers_take_the_type_of_the_array,
          operators_act_on_each_element, functions_agree_with_the_standard_library,
          subscripts_read_parts, subscripts_assign_parts, arrays_are_made_and_reshaped,
          reductions_take_sets_of_dimensions, products_solves_and_transforms,
          functions_are_called_by_name, errors_leave_other_arrays_unharmed,
          temporaries_are_not_stored, threads_share_arrays}) {
        try {
            test();
            blz::wait();
        } catch (const std::exception &failure) {
            std::printf("Thrown: %s\n", failure.what());
            failures++;
        }
        EXPECT(blz_stat(BLZ_STAT_BYTES_IN_USE) == 0);
    }
    std::printf("%d checks failed\n", failures);
    return failures > 0;
}

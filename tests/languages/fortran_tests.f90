! The Fortran module. Each test must leave no array behind, and repeating it must not grow the heap.
module checks
  use, intrinsic :: iso_c_binding
  use, intrinsic :: iso_fortran_env, only: dp => real64, sp => real32, int64
  use blazer
  implicit none

  integer :: failures = 0

  type, bind(c) :: heap_facts
    integer(c_size_t) :: before(4), mapped, between(2), in_use, after(2)
  end type

  interface
    type(heap_facts) function mallinfo2() bind(c)
      import
    end function

    subroutine test_case()
    end subroutine
  end interface

contains

  subroutine expect(holds, what)
    logical, intent(in) :: holds
    character(*), intent(in) :: what

    if (holds) return
    print "(2a)", "Fails: ", what
    failures = failures + 1
  end subroutine

  subroutine expect_values(x, values, what)
    type(blz_array), intent(in) :: x
    real(dp), intent(in) :: values(:)
    character(*), intent(in) :: what
    real(dp) :: got(size(values))
    character(200) :: message
    integer :: stat

    got = 0
    message = ""
    call blz_get(reshape(x, [size(values)]), got, stat, message)
    call expect(stat == BLZ_OK .and. all(abs(got - values) < 1e-12_dp), &
                what // " " // trim(message))
  end subroutine

  subroutine expect_whole(x, values, what)
    type(blz_array), intent(in) :: x
    integer, intent(in) :: values(:)
    character(*), intent(in) :: what

    call expect_values(x, real(values, dp), what)
  end subroutine

  subroutine expect_failure(x, status, words)
    type(blz_array), intent(in) :: x
    integer, intent(in) :: status
    character(*), intent(in) :: words

    call expect(blz_status(x) == status, words)
    call expect(index(blz_message(x), words) > 0, blz_message(x))
  end subroutine

  integer(int64) function heap_in_use()
    type(heap_facts) :: facts

    facts = mallinfo2()
    heap_in_use = facts%in_use + facts%mapped
  end function

  ! The first runs fill the caches. After them, anything lost on each run would add 16 bytes a run
  ! or more. The heap is glibc's; under a sanitizer, its own leak check does this part.
  subroutine run(test, name)
    procedure(test_case) :: test
    character(*), intent(in) :: name
    integer, parameter :: RUNS = 200
    integer(int64) :: before
    integer :: turn, earlier

    earlier = failures
    before = 0
    do turn = 1, 2 * RUNS
      if (turn == RUNS + 1) before = heap_in_use()
      call test()
      if (failures > earlier) return
    end do
    call expect(heap_in_use() - before < 8 * RUNS, name // " leaks host memory")
    call expect(blz_stat(BLZ_STAT_BYTES_IN_USE) == 0, name // " leaks an array")
  end subroutine

  function vector(values) result(x)
    integer, intent(in) :: values(:)
    type(blz_array) :: x

    x = real(values, dp)
  end function

  ! 1 3 5
  ! 2 4 6
  function matrix() result(x)
    type(blz_array) :: x

    x = reshape([1, 2, 3, 4, 5, 6] * 1.0_dp, [2, 3])
  end function
end module

module cases
  use checks
  implicit none

  type :: particle
    type(blz_array) :: place
  end type

contains

  subroutine transfers()
    type(blz_array) :: x
    real(sp) :: cube(2, 3, 2), copy(2, 3, 2), number
    real(dp) :: strided(6), nothing(0)
    complex(dp) :: waves(2)
    integer(int64) :: large(2)
    logical :: truths(3)
    integer :: k

    cube = reshape([(0.5 * real(k), k=1, 12)], shape(cube))
    x = cube
    copy = 2 * x
    call expect(blz_type(x) == BLZ_SINGLE .and. all(shape(x) == [2, 3, 2]), "a cube's type")
    call expect(size(x) == 12 .and. size(x, 2) == 3 .and. size(x, 5) == 1, "a cube's size")
    call expect(all(abs(copy - 2 * cube) <= 0), "a cube comes back")
    number = sum(x)
    call expect(abs(number - 39) <= 0, "a scalar comes back")

    x = cube(2, 3:1:-1, 1)
    strided = 0
    strided(2:6:2) = x
    call expect(all(abs(strided - [0, 3, 0, 2, 0, 1]) <= 0), "sections on the host")

    x = [(1.0, 2.0), (3.0, -4.0)]
    waves = conjg(x)
    call expect(all(abs(waves - [(1, -2), (3, 4)]) <= 0), "complex values")
    x = [huge(large), 1_int64]
    large = x - (2_int64**53 + 1)
    call expect(all(large == [huge(large) - 2_int64**53 - 1, -2_int64**53]), "64-bit integers")
    x = [.true., .false., .true.]
    truths = .not. x
    call expect(all(truths .eqv. [.false., .true., .false.]), "logicals")
    x = nothing
    nothing = x + 1
    call expect(size(x) == 0, "an empty array")
  end subroutine

  subroutine operators()
    type(blz_array) :: x

    x = vector([1, 2, 3])
    call expect_whole(+x * x - (-x) + 1, [3, 7, 13], "arithmetic")
    call expect_whole(6 / x + x**2 + 2.0**x, [9, 11, 19], "quotients and powers")
    call expect_values(0.5 * x, [0.5_dp, 1.0_dp, 1.5_dp], "a default real")
    call expect(blz_type(0.5 * x) == BLZ_DOUBLE, "a scalar keeps the array's type")
    call expect_whole(aimag(x * (0, 2)), [2, 4, 6], "a complex scalar")
    call expect_whole((x < 2) + 2 * (x <= 2) + 4 * (x == 2), [3, 6, 0], "< <= ==")
    call expect_whole((x > 2) + 2 * (x >= 2) + 4 * (2 /= x), [4, 2, 7], "> >= /=")
    call expect_whole(x > 1 .and. x < 3 .or. .false., [0, 1, 0], ".and. .or.")
    call expect_whole(x > 1 .neqv. x < 3, [1, 0, 1], ".neqv.")
    call expect_whole(max(x, 2) + 10 * min(2, x), [12, 22, 23], "max and min")
    call expect_whole(mod(-x, 3) + 10 * modulo(-x, 3), [19, 8, 0], "mod and modulo")
    call expect_whole(merge(x, -1, x > 1), [-1, 2, 3], "merge")
  end subroutine

  subroutine intrinsics()
    real(dp), parameter :: v(2) = [0.375_dp, -0.625_dp]
    type(blz_array) :: x

    x = v
    call expect_values(abs(x) + sqrt(x + 1) + exp(x), abs(v) + sqrt(v + 1) + exp(v), "roots")
    call expect_values(log(x + 1) - log10(x + 2), log(v + 1) - log10(v + 2), "logarithms")
    call expect_values(sin(x) + cos(x) * tan(2 * x), sin(v) + cos(v) * tan(2 * v), "circle")
    call expect_values(asin(x) - acos(x) * atan(x), asin(v) - acos(v) * atan(v), "arcs")
    call expect_values(sinh(x) + cosh(x) * tanh(2 * x), sinh(v) + cosh(v) * tanh(2 * v), "sinh")
    call expect_values(asinh(x) - acosh(x + 2) * atanh(x), asinh(v) - acosh(v + 2) * atanh(v), &
                       "asinh")
    call expect_values(erf(x) - erfc(x) * erfc_scaled(x), erf(v) - erfc(v) * erfc_scaled(v), "erf")
    call expect_values(gamma(x) + atan2(x, 2) * hypot(2, x), &
                       gamma(v) + atan2(v, 2.0_dp) * hypot(2.0_dp, v), "gamma")
    call expect_whole(floor(x) + 3 * ceiling(x) + 9 * aint(x) + 27 * anint(real(x)), [3, -28], &
                      "rounding")
  end subroutine

  subroutine reductions()
    type(blz_array) :: x

    x = matrix()
    call expect_whole(sum(x) + product(x) + 2 * blz_mean(x), [748], "totals")
    call expect_whole(sum(x, 1) + vector([10, 20, 30]), [13, 27, 41], "the dimension is dropped")
    call expect_whole(maxval(x, dim=2) - minval(x), [4, 5], "extremes")
    call expect_whole(any(x > 5, 1) + 2 * all(x > 1, 1), [0, 2, 3], "any and all")
    call expect_failure(sum(x, 0), BLZ_ERR_ARGUMENT, "from 1 to 32")
  end subroutine

  subroutine sections()
    type(blz_array) :: x, before
    integer :: stat

    x = matrix()
    before = x
    call expect_whole(blz_section(x, 2, 3), [6], "an element")
    call expect_whole(blz_section(x, 1, blz_whole) + vector([0, 0, 1]), [1, 3, 6], "a row")
    call expect_whole(blz_section(x + 1, blz_span(6, 1, -2)), [7, 5, 3], "a span")
    call expect(size(blz_section(x, blz_span(2, 1))) == 0, "an empty span")
    call expect_whole(blz_section(x, 2, vector([3, 1])), [6, 2], "an array of subscripts")
    call expect_failure(blz_section(x, 3, 1), BLZ_ERR_INDEX, "out of bound")
    call expect_failure(blz_section(x, x > 1), BLZ_ERR_INDEX, "mask")
    call expect_failure(blz_section(x, 1.5), BLZ_ERR_INDEX, "must be an integer")
    call expect_failure(blz_section(x, blz_span(1, 2, 0)), BLZ_ERR_INDEX, "step of 0")

    call blz_set(x, 0, blz_whole, 1)
    call blz_set(x, 10 * blz_section(x, 2, blz_span(2, 3)), 1, blz_span(2, 3))
    call blz_set(x, vector([1, 2]), 1, blz_whole, stat=stat)
    call expect(stat == BLZ_ERR_SIZE, "a part of the wrong size")
    call expect_whole(x, [0, 0, 40, 4, 60, 6], "assignments")
    call expect_whole(before, [1, 2, 3, 4, 5, 6], "a copy is a value")
  end subroutine

  subroutine whole_arrays()
    type(blz_array) :: a, spectrum, drawn

    a = reshape(vector([2, 0, 1, 4]), [2, 2])
    call expect_whole(transpose(matmul(a, matrix())), [4, 10, 16, 8, 16, 24], "a product")
    call expect_whole(blz_solve(a, vector([4, 8])), [1, 2], "a solve")
    spectrum = blz_fft(vector([1, 2, 3, 4]))
    call expect_whole(real(spectrum) + 10 * aimag(spectrum), [10, 18, -2, -22], "a transform")
    call expect_whole(real(blz_fft(matrix(), 1)), [3, -1, 7, -1, 11, -1], "along a dimension")
    call expect_whole(real(blz_ifft(spectrum)), [1, 2, 3, 4], "its inverse")
    call expect_whole(blz_call("sort", -a, 2, "descend"), [-1, 0, -2, -4], "a call by name")
    call expect_whole(blz_call("max", a, blz_none, 2.0), [2, 4], "a call with []")
    call expect_failure(blz_call("no_such", a), BLZ_ERR_UNSUPPORTED, "no_such")
    call expect_whole(blz_cast(blz_fill([2], 300.0_dp), BLZ_INT8), [127, 127], "a cast")

    call blz_seed(7)
    drawn = blz_rand([5]) + blz_randn([5], BLZ_SINGLE)
    call blz_seed(7)
    a = blz_rand([5])
    call expect_whole(all(a + blz_randn([5], BLZ_SINGLE) == drawn), [1], "a seed")
  end subroutine

  subroutine errors()
    type(blz_array) :: x, unset
    real(dp) :: pair(2)
    character(200) :: message
    integer :: stat

    x = vector([4, -1])
    call expect_failure(sum(2 * (x + vector([1, 2, 3]))), BLZ_ERR_SIZE, "nonconformant")
    call expect_failure(unset + 1, BLZ_ERR_ARGUMENT, "has no value")
    call blz_get(sqrt(x), pair, stat, message)
    call expect(stat == BLZ_ERR_DOMAIN .and. index(message, "sqrt") > 0, "a domain error")
    call blz_get(matrix(), pair, stat, message)
    call expect(stat == BLZ_ERR_SIZE .and. index(message, "2x3 array") > 0, "the wrong size")
    call blz_use("abacus", stat, message)
    call expect(stat == BLZ_ERR_NO_DEVICE .and. index(message, "abacus") > 0, "a missing device")
    call blz_wait()
    call expect_whole(x, [4, -1], "other arrays are unharmed")
  end subroutine

  recursive function power_of_two(x, n) result(y)
    type(blz_array), intent(in) :: x
    integer, intent(in) :: n
    type(blz_array) :: y

    y = x
    if (n > 0) y = power_of_two(x + x, n - 1)
  end function

  subroutine replace(x)
    type(blz_array), intent(out) :: x

    x = vector([7, 8])
  end subroutine

  ! Every way in which a value may begin and end.
  subroutine lifetimes()
    type(blz_array) :: x, pair(2)
    type(blz_array), allocatable :: many(:), alias
    type(particle) :: one, other

    x = vector([1, 2]) + (vector([1, 1]) * ((vector([0, 0]))))
    x = x
    x = (x)
    do while (size(x) < 3)
      x = blz_call("vertcat", x + 0, blz_section(x, 1))
    end do
    if (blz_status(x * x) == BLZ_OK) x = blz_section(x, blz_span(1, 2))
    call expect_whole(power_of_two(x + 0, 3), [8, 16], "results of functions in expressions")

    pair = x + 1
    pair(2) = pair(1) * 2
    pair = [pair(2), x]
    allocate (many(3))
    many = pair(1)
    many(3) = x
    many(1:2) = many(2:3)
    call expect_whole(many(1) + many(2) + pair(2), [6, 10], "arrays of arrays")

    one%place = x
    other = one
    call replace(one%place)
    call expect_whole(one%place + other%place, [8, 10], "components")
    block
      type(blz_array) :: inner
      inner = blz_adopt(retained(blz_handle(x)))
      x = inner + 1
    end block

    allocate (alias, source=x)
    call expect_whole(alias, [2, 3], "a copy by SOURCE=")
    call blz_free(x)
    call expect_failure(alias + 1, BLZ_ERR_ARGUMENT, "its original is gone")
  end subroutine

  type(c_ptr) function retained(handle)
    type(c_ptr), intent(in) :: handle
    interface
      type(c_ptr) function blz_retain(array) bind(c)
        import
        type(c_ptr), value :: array
      end function
    end interface

    retained = blz_retain(handle)
  end function

  subroutine temporaries_are_not_stored()
    type(blz_array) :: x
    real(dp), allocatable :: ones(:)
    integer(int64) :: peak
    integer :: total

    allocate (ones(2**20), source=1.0_dp)
    x = ones
    peak = blz_stat(BLZ_STAT_BYTES_PEAK)
    total = sum(sqrt(4 * x) + x * x)
    call expect(total == 3 * size(ones), "a sum")
    call expect(blz_stat(BLZ_STAT_BYTES_PEAK) - peak < 2**20, "temporaries are not stored")
  end subroutine
end module

program fortran_tests
  use cases
  implicit none
  real(dp) :: never(2)

  ! With an argument, the program must be stopped by a failure that nothing takes.
  if (command_argument_count() > 0) never = vector([1, 2]) + vector([1, 2, 3])

  call run(transfers, "transfers")
  call run(operators, "operators")
  call run(intrinsics, "intrinsics")
  call run(reductions, "reductions")
  call run(sections, "sections")
  call run(whole_arrays, "whole_arrays")
  call run(errors, "errors")
  call run(lifetimes, "lifetimes")
  call temporaries_are_not_stored()
  print "(i0, a)", failures, " checks failed"
  if (failures > 0) error stop 1
end program

! Prices a million European options, as one kernel on the best device.
program price_options
  use, intrinsic :: iso_fortran_env, only: dp => real64
  use blazer
  implicit none

  integer, parameter :: count = 1000001, middle = (count + 1) / 2
  real(dp), allocatable :: calls(:), puts(:)
  integer :: i

  allocate (calls(count), puts(count))
  block
    type(blz_array) :: spot, call_price, put_price

    spot = [(50 + 100.0_dp * i / (count - 1), i=0, size(calls) - 1)]
    call black_scholes(spot, 100.0_dp, 0.05_dp, 0.2_dp, 1.0_dp, call_price, put_price)
    calls = call_price
    puts = put_price
  end block

  print "(a, f0.4, a, f0.4)", "At the money: call ", calls(middle), ", put ", puts(middle)
  print "(a, i0)", "Kernels: ", blz_stat(BLZ_STAT_LAUNCHES)
  deallocate (calls, puts)

contains

  function cnd(x)
    type(blz_array), intent(in) :: x
    type(blz_array) :: cnd

    cnd = 0.5_dp * erfc(-x * sqrt(0.5_dp))
  end function

  subroutine black_scholes(S, X, R, V, T, C, P)
    type(blz_array), intent(in) :: S
    real(dp), intent(in) :: X, R, V, T
    type(blz_array), intent(out) :: C, P
    type(blz_array) :: d1, d2

    d1 = (log(S / X) + (R + V * V / 2) * T) / (V * sqrt(T))
    d2 = d1 - V * sqrt(T)
    C = S * cnd(d1) - X * exp(-R * T) * cnd(d2)
    P = X * exp(-R * T) * cnd(-d2) - S * cnd(-d1)
  end subroutine
end program

! Arguments that may be of several types, as the C API wants them. A number is a double, as in M, so
! that 2 * x has the type of x.
module blazer_operands
  use, intrinsic :: iso_fortran_env, only: int32, int64, real32, real64
  use blazer_c
  use blazer_arrays
  implicit none
  private
  public :: place_beside, with_scalar, blz_subscript, blz_whole, blz_span, read_subscript

  ! A subscript that is neither an integer nor an array.
  type :: blz_subscript
    private
    type(subscript) :: form = subscript()
  end type

  ! The colon: a whole dimension.
  type(blz_subscript), parameter :: blz_whole = blz_subscript()

  ! The triplet first:last:step.
  interface blz_span
    module procedure span_32, span_64
  end interface

contains

  ! Makes x the operand, which is an array or a scalar, on the device of `other`.
  subroutine place_beside(x, operand, other)
    type(blz_array), intent(inout) :: x
    class(*), intent(in) :: operand
    type(blz_array), intent(in) :: other
    integer(c_int64_t), parameter :: one(1) = 1
    real(real64), target :: parts(2)
    integer(int64), target :: whole
    logical(c_bool), target :: truth
    type(c_ptr) :: device

    if (.not. usable(other, x)) return
    device = c_array_device(blz_handle(other))
    select type (operand)
    type is (blz_array)
      x = operand
    type is (real(real64))
      call from_real(operand)
    type is (real(real32))
      call from_real(real(operand, real64))
    type is (integer(int32))
      call from_real(real(operand, real64))
    type is (integer(int64))
      whole = operand
      if (blz_type(other) == BLZ_INT64) then
        call upload(x, device, BLZ_INT64, one, c_loc(whole))
      else
        call from_real(real(operand, real64))
      end if
    type is (complex(real64))
      call from_complex(operand)
    type is (complex(real32))
      call from_complex(cmplx(operand, kind=real64))
    type is (logical)
      truth = logical(operand, c_bool)
      call upload(x, device, BLZ_LOGICAL, one, c_loc(truth))
    class default
      call fail(x, BLZ_ERR_TYPE, "an operand must be a blz_array, a number or a logical")
    end select

  contains

    subroutine from_real(number)
      real(real64), intent(in) :: number

      parts(1) = number
      call upload(x, device, BLZ_DOUBLE, one, c_loc(parts))
    end subroutine

    subroutine from_complex(number)
      complex(real64), intent(in) :: number

      parts = [real(number), aimag(number)]
      call upload(x, device, BLZ_COMPLEX_DOUBLE, one, c_loc(parts))
    end subroutine
  end subroutine

  subroutine with_scalar(y, name, x, scalar, scalar_is_first)
    type(blz_array), intent(inout) :: y
    character(*), intent(in) :: name
    type(blz_array), intent(in) :: x
    class(*), intent(in) :: scalar
    logical, intent(in) :: scalar_is_first
    type(blz_array) :: placed

    call place_beside(placed, scalar, x)
    if (scalar_is_first) then
      call binary(y, name, placed, x)
    else
      call binary(y, name, x, placed)
    end if
  end subroutine

  type(blz_subscript) function span_64(first, last, step) result(span)
    integer(int64), intent(in) :: first, last
    integer(int64), intent(in), optional :: step

    span%form = subscript(SUBSCRIPT_RANGE, start=first)
    if (present(step)) span%form%step = step
    if (span%form%step /= 0) &
      span%form%count = max(0_int64, (last - first + span%form%step) / span%form%step)
  end function

  type(blz_subscript) function span_32(first, last, step) result(span)
    integer(int32), intent(in) :: first, last
    integer(int32), intent(in), optional :: step

    span = span_64(int(first, int64), int(last, int64))
    if (present(step)) span = span_64(int(first, int64), int(last, int64), int(step, int64))
  end function

  ! If the subscript is wrong, `problem` says why.
  subroutine read_subscript(given, form, keeps_dimension, problem)
    class(*), intent(in) :: given
    type(subscript), intent(out) :: form
    logical, intent(out) :: keeps_dimension
    type(blz_array), intent(inout) :: problem

    keeps_dimension = .true.
    select type (given)
    type is (integer(int32))
      form = subscript(SUBSCRIPT_RANGE, start=given, count=1)
      keeps_dimension = .false.
    type is (integer(int64))
      form = subscript(SUBSCRIPT_RANGE, start=given, count=1)
      keeps_dimension = .false.
    type is (blz_subscript)
      form = given%form
      if (form%step == 0) call fail(problem, BLZ_ERR_INDEX, "a span cannot have a step of 0")
    type is (blz_array)
      if (.not. usable(given, problem)) return
      form = subscript(SUBSCRIPT_ARRAY, array=blz_handle(given))
      if (blz_type(given) == BLZ_LOGICAL) &
        call fail(problem, BLZ_ERR_INDEX, "a mask is no subscript; use merge")
    class default
      call fail(problem, BLZ_ERR_INDEX, &
                "a subscript must be an integer, blz_whole, a blz_span or a blz_array")
    end select
  end subroutine
end module

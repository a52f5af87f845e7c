! M's functions by name.
module blazer_calls
  use, intrinsic :: iso_fortran_env, only: int32, int64, real32, real64
  use blazer_c
  use blazer_arrays
  implicit none
  private
  public :: blz_call, blz_none

  type :: placeholder
  end type

  ! M's [], as an argument.
  type(placeholder), parameter :: blz_none = placeholder()

  integer, parameter :: MOST_ARGUMENTS = 6

  type :: c_text
    character(kind=c_char), allocatable :: letters(:)
  end type

contains

  ! The first result of a function of arrays, real numbers, texts and blz_none.
  function blz_call(name, a1, a2, a3, a4, a5, a6) result(y)
    character(*), intent(in) :: name
    class(*), intent(in), optional :: a1, a2, a3, a4, a5, a6
    type(blz_array) :: y
    type(argument) :: arguments(MOST_ARGUMENTS)
    type(c_text), target :: texts(MOST_ARGUMENTS)
    type(c_ptr) :: made
    integer(c_int) :: count, status
    logical :: is_sound

    count = 0
    is_sound = .true.
    call add(a1)
    call add(a2)
    call add(a3)
    call add(a4)
    call add(a5)
    call add(a6)
    if (.not. is_sound) return
    status = c_call(trim(name) // c_null_char, count, arguments, 1, made)
    call settle(y, status, made)

  contains

    subroutine add(given)
      class(*), intent(in), optional :: given

      if (.not. present(given) .or. .not. is_sound) return
      count = count + 1
      select type (given)
      type is (blz_array)
        is_sound = usable(given, y)
        arguments(count) = argument(ARGUMENT_ARRAY, array=blz_handle(given))
      type is (real(real64))
        arguments(count) = argument(ARGUMENT_NUMBER, number=given)
      type is (real(real32))
        arguments(count) = argument(ARGUMENT_NUMBER, number=real(given, real64))
      type is (integer(int32))
        arguments(count) = argument(ARGUMENT_NUMBER, number=real(given, real64))
      type is (integer(int64))
        arguments(count) = argument(ARGUMENT_NUMBER, number=real(given, real64))
      type is (character(*))
        allocate (texts(count)%letters, source=transfer(trim(given) // c_null_char, [c_null_char]))
        arguments(count) = argument(ARGUMENT_TEXT, text=c_loc(texts(count)%letters))
      type is (placeholder)
        arguments(count) = argument(ARGUMENT_EMPTY)
      class default
        is_sound = .false.
        call fail(y, BLZ_ERR_TYPE, name // ": an input is no blz_array, real number or text")
      end select
    end subroutine
  end function
end module

! The array type: who owns it, how it fails, and how it reaches the host.
module blazer_arrays
  use, intrinsic :: iso_fortran_env, only: error_unit
  use blazer_c
  implicit none
  private
  public :: blz_array, blz_handle, blz_adopt, blz_status, blz_message, blz_free
  public :: blz_type, blz_dims, usable, settle, fail, report, last_error
  public :: upload, download, unary, binary

  integer, parameter :: MESSAGE_LENGTH = 256

  ! Before version 13, gfortran does not finalise a function's result, but it does deallocate the
  ! result's components. So the finaliser is a component's.
  type :: reference
    integer(c_int64_t) :: ticket = 0
    type(c_ptr) :: home = c_null_ptr ! a compiler's own copy lies elsewhere, and owns nothing
    integer :: status = BLZ_OK
    character(MESSAGE_LENGTH) :: message = ""
  contains
    final :: let_go
  end type

  ! A value on a device, or the failure that kept it from being made.
  type :: blz_array
    private
    type(reference), allocatable :: held
  contains
    procedure, private :: share
    generic :: assignment(=) => share
  end type

contains

  ! Elemental, or gfortran 12 passes it a descriptor in place of the object.
  impure elemental subroutine let_go(held)
    type(reference), intent(inout), target :: held
    type(c_ptr) :: here

    here = c_loc(held%ticket)
    if (c_associated(held%home, here)) call c_ticket_cancel(held%ticket)
    held%ticket = 0
    held%status = BLZ_OK
  end subroutine

  ! Gives the array up before its variable ends.
  impure elemental subroutine blz_free(x)
    type(blz_array), intent(inout) :: x

    if (allocated(x%held)) deallocate (x%held)
  end subroutine

  subroutine make_empty(x)
    type(blz_array), intent(inout) :: x

    if (.not. allocated(x%held)) allocate (x%held)
    call let_go(x%held)
  end subroutine

  subroutine fail(x, status, message)
    type(blz_array), intent(inout) :: x
    integer, intent(in) :: status
    character(*), intent(in) :: message

    call make_empty(x)
    x%held%status = status
    x%held%message = message
  end subroutine

  ! Makes x the outcome of a C call, and takes over the reference that the call made.
  subroutine settle(x, status, made)
    type(blz_array), intent(inout), target :: x
    integer(c_int), intent(in) :: status
    type(c_ptr), intent(in) :: made

    if (status /= BLZ_OK) then
      call fail(x, status, last_error())
      return
    end if
    call make_empty(x)
    x%held%ticket = c_ticket_issue(made)
    x%held%home = c_loc(x%held%ticket)
    if (x%held%ticket == 0) call fail(x, BLZ_ERR_MEMORY, "out of memory on the host")
  end subroutine

  ! Takes over a reference that the C API has handed back.
  function blz_adopt(handle) result(x)
    type(c_ptr), intent(in) :: handle
    type(blz_array) :: x

    if (c_associated(handle)) call settle(x, BLZ_OK, handle)
  end function

  ! For the C API; it stays the array's. Null if there is no value.
  pure type(c_ptr) function blz_handle(x)
    type(blz_array), intent(in) :: x

    blz_handle = c_null_ptr
    if (allocated(x%held)) blz_handle = c_ticket_array(x%held%ticket)
  end function

  ! BLZ_OK, or why the array has no value.
  pure integer function blz_status(x)
    type(blz_array), intent(in) :: x

    blz_status = BLZ_OK
    if (c_associated(blz_handle(x))) return
    blz_status = BLZ_ERR_ARGUMENT
    if (allocated(x%held)) then
      if (x%held%status /= BLZ_OK) blz_status = x%held%status
    end if
  end function

  ! The same in words; empty if the array has a value.
  pure function blz_message(x) result(message)
    type(blz_array), intent(in) :: x
    character(MESSAGE_LENGTH) :: message

    if (blz_status(x) == BLZ_OK) then
      message = ""
    else if (.not. allocated(x%held)) then
      message = "an array has no value"
    else if (x%held%status /= BLZ_OK) then
      message = x%held%message
    else
      message = "an array was copied by a constructor or SOURCE=, and its original is gone"
    end if
  end function

  ! False if the operand has no value; the outcome then fails for the same reason.
  logical function usable(operand, outcome)
    type(blz_array), intent(in) :: operand
    type(blz_array), intent(inout) :: outcome

    usable = blz_status(operand) == BLZ_OK
    if (.not. usable) call fail(outcome, blz_status(operand), blz_message(operand))
  end function

  impure elemental subroutine share(x, source)
    class(blz_array), intent(inout) :: x
    type(blz_array), intent(in) :: source

    if (usable(source, x)) call settle(x, BLZ_OK, c_retain(blz_handle(source)))
  end subroutine

  function last_error() result(message)
    character(MESSAGE_LENGTH) :: message
    character(kind=c_char), pointer :: letters(:)
    integer :: i

    call c_f_pointer(c_last_error(), letters, [c_strlen(c_last_error())])
    message = ""
    do i = 1, min(size(letters), len(message))
      message(i:i) = letters(i)
    end do
  end function

  ! As Fortran's own statements do: a failure ends the program unless STAT is there to take it.
  subroutine report(status, message, stat, errmsg)
    integer, intent(in) :: status
    character(*), intent(in) :: message
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg

    if (present(stat)) stat = status
    if (status == BLZ_OK) return
    if (present(errmsg)) errmsg = message
    if (present(stat)) return
    write (error_unit, "(2a)") "blazer: ", trim(message)
    flush (error_unit)
    error stop 1
  end subroutine

  ! BLZ_DOUBLE, BLZ_SINGLE and so on.
  pure integer function blz_type(x)
    type(blz_array), intent(in) :: x

    blz_type = c_array_type(blz_handle(x))
  end function

  ! At least two sizes. An array with no value is 0 by 0.
  pure function blz_dims(x) result(dims)
    type(blz_array), intent(in) :: x
    integer(c_int64_t), allocatable :: dims(:)
    integer :: d

    if (blz_status(x) == BLZ_OK) then
      allocate (dims(c_array_rank(blz_handle(x))))
      dims = [(c_ticket_size(x%held%ticket, d - 1), d=1, size(dims))]
    else
      allocate (dims(2), source=0_c_int64_t)
    end if
  end function

  subroutine upload(x, device, element, dims, values)
    type(blz_array), intent(inout) :: x
    type(c_ptr), intent(in) :: device, values
    integer(c_int), intent(in) :: element
    integer(c_int64_t), intent(in) :: dims(:)
    type(c_ptr) :: made
    integer(c_int) :: status

    status = c_upload(device, element, size(dims), dims, values, made)
    call settle(x, status, made)
  end subroutine

  ! Sizes of 1 aside, so that a row, a column and a vector all agree.
  logical function agree(a, b)
    integer(c_int64_t), intent(in) :: a(:), b(:)

    agree = count(a /= 1) == count(b /= 1)
    if (agree) agree = all(pack(a, a /= 1) == pack(b, b /= 1))
    agree = agree .or. (any(a == 0) .and. any(b == 0))
  end function

  function in_words(dims) result(words)
    integer(c_int64_t), intent(in) :: dims(:)
    character(MESSAGE_LENGTH) :: words
    integer :: overflow

    words = "1"
    if (size(dims) > 0) write (words, "(*(i0, :, 'x'))", iostat=overflow) dims
  end function

  subroutine download(x, element, dims, values, stat, errmsg)
    type(blz_array), intent(in) :: x
    integer(c_int), intent(in) :: element
    integer(c_int64_t), intent(in) :: dims(:)
    type(c_ptr), intent(in) :: values
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(blz_array) :: converted
    type(c_ptr) :: made
    integer(c_int) :: status

    if (usable(x, converted)) then
      status = c_cast(blz_handle(x), element, made)
      call settle(converted, status, made)
      if (.not. agree(blz_dims(x), dims)) &
        call fail(converted, BLZ_ERR_SIZE, "a " // trim(in_words(blz_dims(x))) // &
                  " array cannot be assigned to one of size " // in_words(dims))
    end if
    if (blz_status(converted) == BLZ_OK) then
      status = c_download(blz_handle(converted), values, product(dims) * c_type_size(element))
      if (status /= BLZ_OK) call fail(converted, status, last_error())
    end if
    call report(blz_status(converted), blz_message(converted), stat, errmsg)
  end subroutine

  subroutine unary(y, name, x)
    type(blz_array), intent(inout) :: y
    character(*), intent(in) :: name
    type(blz_array), intent(in) :: x
    type(c_ptr) :: made
    integer(c_int) :: status

    if (.not. usable(x, y)) return
    status = c_unary(name // c_null_char, blz_handle(x), made)
    call settle(y, status, made)
  end subroutine

  subroutine binary(y, name, a, b)
    type(blz_array), intent(inout) :: y
    character(*), intent(in) :: name
    type(blz_array), intent(in) :: a, b
    type(c_ptr) :: made
    integer(c_int) :: status

    if (.not. usable(a, y)) return
    if (.not. usable(b, y)) return
    status = c_binary(name // c_null_char, blz_handle(a), blz_handle(b), made)
    call settle(y, status, made)
  end subroutine
end module

! Sections, to read and to assign. Subscripts count from 1, and the last spans all the dimensions
! that are left. As in Fortran, an integer subscript drops its dimension.
module blazer_indexing
  use blazer_c
  use blazer_arrays
  use blazer_operands
  implicit none
  private
  public :: blz_section, blz_set, reshape_to

  integer, parameter :: MOST_SUBSCRIPTS = 7

  type :: selection
    type(subscript) :: forms(MOST_SUBSCRIPTS)
    logical :: is_kept(MOST_SUBSCRIPTS) = .false.
    integer(c_int) :: count = 0
  end type

contains

  ! `checked` becomes x, or else the failure of x or of a subscript.
  subroutine choose(chosen, checked, x, s1, s2, s3, s4, s5, s6, s7)
    type(selection), intent(out) :: chosen
    type(blz_array), intent(inout) :: checked
    type(blz_array), intent(in) :: x
    class(*), intent(in) :: s1
    class(*), intent(in), optional :: s2, s3, s4, s5, s6, s7

    checked = x
    call add(s1)
    call add(s2)
    call add(s3)
    call add(s4)
    call add(s5)
    call add(s6)
    call add(s7)

  contains

    subroutine add(given)
      class(*), intent(in), optional :: given

      if (.not. present(given) .or. blz_status(checked) /= BLZ_OK) return
      chosen%count = chosen%count + 1
      call read_subscript(given, chosen%forms(chosen%count), chosen%is_kept(chosen%count), checked)
    end subroutine
  end subroutine

  subroutine reshape_to(y, x, dims)
    type(blz_array), intent(inout) :: y
    type(blz_array), intent(in) :: x
    integer(c_int64_t), intent(in) :: dims(:)
    type(c_ptr) :: made
    integer(c_int) :: status

    if (.not. usable(x, y)) return
    status = c_reshape(blz_handle(x), size(dims), dims, made)
    call settle(y, status, made)
  end subroutine

  ! x(s1, s2, ...)
  function blz_section(x, s1, s2, s3, s4, s5, s6, s7) result(y)
    type(blz_array), intent(in) :: x
    class(*), intent(in) :: s1
    class(*), intent(in), optional :: s2, s3, s4, s5, s6, s7
    type(blz_array) :: y, part
    type(selection) :: chosen
    integer(c_int64_t) :: dims(MOST_SUBSCRIPTS)
    type(c_ptr) :: made
    integer(c_int) :: status

    call choose(chosen, y, x, s1, s2, s3, s4, s5, s6, s7)
    if (blz_status(y) /= BLZ_OK) return
    status = c_index(blz_handle(x), 1, chosen%count, chosen%forms, made)
    call settle(part, status, made)
    dims = reshape(blz_dims(part), shape(dims), pad=[1_c_int64_t])
    call reshape_to(y, part, pack(dims, chosen%is_kept))
  end function

  ! x(s1, s2, ...) = part, which is an array or a scalar. After a failure x is as it was.
  subroutine blz_set(x, part, s1, s2, s3, s4, s5, s6, s7, stat, errmsg)
    type(blz_array), intent(inout) :: x
    class(*), intent(in) :: part, s1
    class(*), intent(in), optional :: s2, s3, s4, s5, s6, s7
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(blz_array) :: checked, changed
    type(selection) :: chosen
    type(c_ptr) :: made
    integer(c_int) :: status

    call choose(chosen, checked, x, s1, s2, s3, s4, s5, s6, s7)
    call place_beside(changed, part, checked)
    if (blz_status(changed) == BLZ_OK) then
      status = c_assign(blz_handle(x), 1, chosen%count, chosen%forms, blz_handle(changed), made)
      call settle(changed, status, made)
    end if
    if (blz_status(changed) == BLZ_OK) x = changed
    call report(blz_status(changed), blz_message(changed), stat, errmsg)
  end subroutine
end module

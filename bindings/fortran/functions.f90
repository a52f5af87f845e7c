! Functions of whole arrays, and of the device. Dimensions count from 1.
module blazer_functions
  use blazer_c
  use blazer_arrays
  use blazer_calls
  use blazer_indexing
  use blazer_operands
  implicit none
  private
  public :: size, shape, reshape, transpose, merge, matmul, reduce_by
  public :: blz_fill, blz_rand, blz_randn, blz_seed, blz_cast, blz_solve, blz_fft, blz_ifft
  public :: blz_use, blz_wait, blz_stat

  interface size
    module procedure size_of
  end interface

  interface shape
    module procedure blz_dims
  end interface

  interface reshape
    module procedure reshaped, reshaped_64
  end interface

  interface transpose
    module procedure transposed
  end interface

  interface merge
    module procedure merged
  end interface

  interface matmul
    module procedure multiplied
  end interface

contains

  ! Makes "cuda", "opencl" or "cpu", with an optional ":N", the device of new arrays.
  subroutine blz_use(name, stat, errmsg)
    character(*), intent(in) :: name
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_ptr) :: device
    integer(c_int) :: status

    status = c_device_find(trim(name) // c_null_char, device)
    if (status == BLZ_OK) status = c_device_select(device)
    call report(status, last_error(), stat, errmsg)
  end subroutine

  ! Runs the current device's pending work, and waits for it.
  subroutine blz_wait(stat, errmsg)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int) :: status

    status = c_device_wait(c_null_ptr)
    call report(status, last_error(), stat, errmsg)
  end subroutine

  ! Restarts the current device's random stream.
  subroutine blz_seed(seed)
    integer, intent(in) :: seed
    integer(c_int) :: status

    status = c_set_random_state(c_null_ptr, random_state(seed=seed))
    call report(status, last_error())
  end subroutine

  ! BLZ_STAT_LAUNCHES, BLZ_STAT_BYTES_IN_USE and so on.
  integer(c_int64_t) function blz_stat(which)
    integer, intent(in) :: which

    blz_stat = c_stat(which)
  end function

  integer(c_int) function or_double(element)
    integer, intent(in), optional :: element

    or_double = BLZ_DOUBLE
    if (present(element)) or_double = element
  end function

  function blz_fill(dims, number, element) result(y)
    integer, intent(in) :: dims(:)
    real(c_double), intent(in) :: number
    integer, intent(in), optional :: element
    type(blz_array) :: y
    type(c_ptr) :: made
    integer(c_int) :: status

    status = c_fill(c_null_ptr, or_double(element), size(dims), int(dims, c_int64_t), number, made)
    call settle(y, status, made)
  end function

  subroutine draw(y, distribution, dims, element)
    type(blz_array), intent(inout) :: y
    integer, intent(in) :: distribution, dims(:), element
    type(c_ptr) :: made
    integer(c_int) :: status

    status = c_random(c_null_ptr, distribution, element, size(dims), int(dims, c_int64_t), made)
    call settle(y, status, made)
  end subroutine

  function blz_rand(dims, element) result(y)
    integer, intent(in) :: dims(:)
    integer, intent(in), optional :: element
    type(blz_array) :: y

    call draw(y, UNIFORM, dims, or_double(element))
  end function

  function blz_randn(dims, element) result(y)
    integer, intent(in) :: dims(:)
    integer, intent(in), optional :: element
    type(blz_array) :: y

    call draw(y, NORMAL, dims, or_double(element))
  end function

  ! Rounds and saturates.
  function blz_cast(x, element) result(y)
    type(blz_array), intent(in) :: x
    integer, intent(in) :: element
    type(blz_array) :: y
    type(c_ptr) :: made
    integer(c_int) :: status

    if (.not. usable(x, y)) return
    status = c_cast(blz_handle(x), element, made)
    call settle(y, status, made)
  end function

  ! 1, 2, ... for each dimension.
  pure function places(dims)
    integer(c_int64_t), intent(in) :: dims(:)
    integer :: places(size(dims)), d

    places = [(d, d=1, size(dims))]
  end function

  pure integer(c_int64_t) function size_of(x, dim)
    type(blz_array), intent(in) :: x
    integer, intent(in), optional :: dim
    integer(c_int64_t), allocatable :: dims(:)

    allocate (dims, source=blz_dims(x))
    size_of = product(dims)
    if (present(dim)) size_of = product(dims, mask=places(dims) == dim)
  end function

  function reshaped(source, shape) result(y)
    type(blz_array), intent(in) :: source
    integer, intent(in) :: shape(:)
    type(blz_array) :: y

    call reshape_to(y, source, int(shape, c_int64_t))
  end function

  function reshaped_64(source, shape) result(y)
    type(blz_array), intent(in) :: source
    integer(c_int64_t), intent(in) :: shape(:)
    type(blz_array) :: y

    call reshape_to(y, source, shape)
  end function

  function transposed(matrix) result(y)
    type(blz_array), intent(in) :: matrix
    type(blz_array) :: y
    type(c_ptr) :: made
    integer(c_int) :: status

    if (.not. usable(matrix, y)) return
    status = c_transpose(blz_handle(matrix), made)
    call settle(y, status, made)
  end function

  ! Either source may be a scalar.
  function merged(tsource, fsource, mask) result(y)
    class(*), intent(in) :: tsource, fsource
    type(blz_array), intent(in) :: mask
    type(blz_array) :: y, a, b
    type(c_ptr) :: made
    integer(c_int) :: status

    call place_beside(a, tsource, mask)
    call place_beside(b, fsource, mask)
    if (.not. usable(a, y)) return
    if (.not. usable(b, y)) return
    status = c_select(blz_handle(mask), blz_handle(a), blz_handle(b), made)
    call settle(y, status, made)
  end function

  ! The set that holds `dim`, or without one, every dimension. False if x or `dim` is no good.
  logical function choose_dimensions(set, y, x, dim) result(chosen)
    integer(c_int32_t), intent(out) :: set
    type(blz_array), intent(inout) :: y
    type(blz_array), intent(in) :: x
    integer, intent(in), optional :: dim

    set = EVERY_DIMENSION
    chosen = usable(x, y)
    if (.not. chosen .or. .not. present(dim)) return
    chosen = dim >= 1 .and. dim <= MAX_DIMS
    if (chosen) then
      set = ibset(0_c_int32_t, dim - 1)
    else
      call fail(y, BLZ_ERR_ARGUMENT, "a dimension must be from 1 to 32")
    end if
  end function

  ! As in Fortran, the dimension that is reduced is dropped.
  subroutine reduce_by(y, reduction, x, dim)
    type(blz_array), intent(inout) :: y
    integer, intent(in) :: reduction
    type(blz_array), intent(in) :: x
    integer, intent(in), optional :: dim
    type(blz_array) :: reduced
    integer(c_int64_t), allocatable :: dims(:)
    integer(c_int32_t) :: set
    type(c_ptr) :: made
    integer(c_int) :: status

    if (.not. choose_dimensions(set, y, x, dim)) return
    status = c_reduce(reduction, blz_handle(x), set, made)
    call settle(reduced, status, made)
    allocate (dims, source=blz_dims(reduced))
    call reshape_to(y, reduced, pack(dims, dims /= 1 .or. .not. btest(set, places(dims) - 1)))
  end subroutine

  function multiplied(matrix_a, matrix_b) result(y)
    type(blz_array), intent(in) :: matrix_a, matrix_b
    type(blz_array) :: y
    type(c_ptr) :: made
    integer(c_int) :: status

    if (.not. usable(matrix_a, y)) return
    if (.not. usable(matrix_b, y)) return
    status = c_matmul(blz_handle(matrix_a), blz_handle(matrix_b), made)
    call settle(y, status, made)
  end function

  ! The solution of a x = b, by least squares if a is not square.
  function blz_solve(a, b) result(x)
    type(blz_array), intent(in) :: a, b
    type(blz_array) :: x

    x = blz_call("mldivide", a, b)
  end function

  subroutine transform(y, direction, x, dim)
    type(blz_array), intent(inout) :: y
    procedure(c_fft) :: direction
    type(blz_array), intent(in) :: x
    integer, intent(in), optional :: dim
    integer(c_int32_t) :: set
    type(c_ptr) :: made
    integer(c_int) :: status

    if (.not. choose_dimensions(set, y, x, dim)) return
    status = direction(blz_handle(x), set, made)
    call settle(y, status, made)
  end subroutine

  ! Along one dimension, or without `dim`, over all.
  function blz_fft(x, dim) result(y)
    type(blz_array), intent(in) :: x
    integer, intent(in), optional :: dim
    type(blz_array) :: y

    call transform(y, c_fft, x, dim)
  end function

  ! Divides by the number of points.
  function blz_ifft(x, dim) result(y)
    type(blz_array), intent(in) :: x
    integer, intent(in), optional :: dim
    type(blz_array) :: y

    call transform(y, c_ifft, x, dim)
  end function
end module

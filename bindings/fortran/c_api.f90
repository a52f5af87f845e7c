! The part of the C API that the module uses. c_NAME is blz_NAME.
module blazer_c
  use, intrinsic :: iso_c_binding
  implicit none

  enum, bind(c)
    enumerator :: BLZ_OK, BLZ_ERR_ARGUMENT, BLZ_ERR_SIZE, BLZ_ERR_TYPE, BLZ_ERR_INDEX
    enumerator :: BLZ_ERR_DOMAIN, BLZ_ERR_MEMORY, BLZ_ERR_LIMIT, BLZ_ERR_NO_DEVICE, BLZ_ERR_DEVICE
    enumerator :: BLZ_ERR_UNSUPPORTED, BLZ_ERR_RESET, BLZ_ERR_INTERRUPTED, BLZ_ERR_WORKER
  end enum

  enum, bind(c)
    enumerator :: BLZ_DOUBLE, BLZ_SINGLE, BLZ_COMPLEX_DOUBLE, BLZ_COMPLEX_SINGLE, BLZ_LOGICAL
    enumerator :: BLZ_INT8, BLZ_INT16, BLZ_INT32, BLZ_INT64
  end enum

  enum, bind(c)
    enumerator :: BLZ_STAT_LAUNCHES, BLZ_STAT_COMPILES, BLZ_STAT_FALLBACKS, BLZ_STAT_BYTES_UPLOADED
    enumerator :: BLZ_STAT_BYTES_DOWNLOADED, BLZ_STAT_BYTES_IN_USE, BLZ_STAT_BYTES_POOLED
    enumerator :: BLZ_STAT_BYTES_PEAK
  end enum

  enum, bind(c)
    enumerator :: UNIFORM, NORMAL
  end enum

  enum, bind(c)
    enumerator :: REDUCE_SUM, REDUCE_PRODUCT, REDUCE_MEAN, REDUCE_MIN, REDUCE_MAX, REDUCE_ANY
    enumerator :: REDUCE_ALL
  end enum

  enum, bind(c)
    enumerator :: SUBSCRIPT_ALL, SUBSCRIPT_RANGE, SUBSCRIPT_LIST, SUBSCRIPT_ARRAY
  end enum

  enum, bind(c)
    enumerator :: ARGUMENT_ARRAY, ARGUMENT_NUMBER, ARGUMENT_TEXT, ARGUMENT_EMPTY
  end enum

  integer, parameter :: MAX_DIMS = 32
  integer(c_int32_t), parameter :: EVERY_DIMENSION = -1

  type, bind(c) :: random_state
    integer(c_int) :: generator = 0
    integer(c_int32_t) :: seed = 0
    integer(c_int64_t) :: position = 0
  end type

  type, bind(c) :: subscript
    integer(c_int) :: form = SUBSCRIPT_ALL
    integer(c_int64_t) :: start = 0, step = 1, count = 0
    type(c_ptr) :: list = c_null_ptr, array = c_null_ptr
  end type

  type, bind(c) :: argument
    integer(c_int) :: form = ARGUMENT_EMPTY
    type(c_ptr) :: array = c_null_ptr
    real(c_double) :: number = 0
    type(c_ptr) :: text = c_null_ptr
  end type

  interface
    type(c_ptr) function c_last_error() bind(c, name="blz_last_error")
      import
    end function

    integer(c_size_t) function c_type_size(element) bind(c, name="blz_type_size")
      import
      integer(c_int), value :: element
    end function

    integer(c_int64_t) function c_stat(which) bind(c, name="blz_stat")
      import
      integer(c_int), value :: which
    end function

    integer(c_int) function c_device_find(name, device) bind(c, name="blz_device_find")
      import
      character(kind=c_char), intent(in) :: name(*)
      type(c_ptr), intent(out) :: device
    end function

    integer(c_int) function c_device_select(device) bind(c, name="blz_device_select")
      import
      type(c_ptr), value :: device
    end function

    integer(c_int) function c_device_wait(device) bind(c, name="blz_device_wait")
      import
      type(c_ptr), value :: device
    end function

    integer(c_int) function c_upload(device, element, rank, dims, values, made) &
        bind(c, name="blz_upload")
      import
      type(c_ptr), value :: device
      integer(c_int), value :: element, rank
      integer(c_int64_t), intent(in) :: dims(*)
      type(c_ptr), value :: values
      type(c_ptr), intent(out) :: made
    end function

    integer(c_int) function c_download(x, values, bytes) bind(c, name="blz_download")
      import
      type(c_ptr), value :: x, values
      integer(c_size_t), value :: bytes
    end function

    integer(c_int) function c_fill(device, element, rank, dims, number, made) &
        bind(c, name="blz_fill")
      import
      type(c_ptr), value :: device
      integer(c_int), value :: element, rank
      integer(c_int64_t), intent(in) :: dims(*)
      real(c_double), value :: number
      type(c_ptr), intent(out) :: made
    end function

    integer(c_int) function c_random(device, distribution, element, rank, dims, made) &
        bind(c, name="blz_random")
      import
      type(c_ptr), value :: device
      integer(c_int), value :: distribution, element, rank
      integer(c_int64_t), intent(in) :: dims(*)
      type(c_ptr), intent(out) :: made
    end function

    integer(c_int) function c_set_random_state(device, state) bind(c, name="blz_set_random_state")
      import
      type(c_ptr), value :: device
      type(random_state), intent(in) :: state
    end function

    type(c_ptr) function c_retain(x) bind(c, name="blz_retain")
      import
      type(c_ptr), value :: x
    end function

    pure integer(c_int) function c_array_type(x) bind(c, name="blz_array_type")
      import
      type(c_ptr), value :: x
    end function

    pure integer(c_int) function c_array_rank(x) bind(c, name="blz_array_rank")
      import
      type(c_ptr), value :: x
    end function

    type(c_ptr) function c_array_device(x) bind(c, name="blz_array_device")
      import
      type(c_ptr), value :: x
    end function

    integer(c_int) function c_unary(name, x, made) bind(c, name="blz_unary")
      import
      character(kind=c_char), intent(in) :: name(*)
      type(c_ptr), value :: x
      type(c_ptr), intent(out) :: made
    end function

    integer(c_int) function c_binary(name, a, b, made) bind(c, name="blz_binary")
      import
      character(kind=c_char), intent(in) :: name(*)
      type(c_ptr), value :: a, b
      type(c_ptr), intent(out) :: made
    end function

    integer(c_int) function c_select(condition, a, b, made) bind(c, name="blz_select")
      import
      type(c_ptr), value :: condition, a, b
      type(c_ptr), intent(out) :: made
    end function

    integer(c_int) function c_cast(x, element, made) bind(c, name="blz_cast")
      import
      type(c_ptr), value :: x
      integer(c_int), value :: element
      type(c_ptr), intent(out) :: made
    end function

    integer(c_int) function c_reshape(x, rank, dims, made) bind(c, name="blz_reshape")
      import
      type(c_ptr), value :: x
      integer(c_int), value :: rank
      integer(c_int64_t), intent(in) :: dims(*)
      type(c_ptr), intent(out) :: made
    end function

    integer(c_int) function c_transpose(x, made) bind(c, name="blz_transpose")
      import
      type(c_ptr), value :: x
      type(c_ptr), intent(out) :: made
    end function

    integer(c_int) function c_index(x, origin, count, subscripts, made) bind(c, name="blz_index")
      import
      type(c_ptr), value :: x
      integer(c_int), value :: origin, count
      type(subscript), intent(in) :: subscripts(*)
      type(c_ptr), intent(out) :: made
    end function

    integer(c_int) function c_assign(x, origin, count, subscripts, part, made) &
        bind(c, name="blz_assign")
      import
      type(c_ptr), value :: x
      integer(c_int), value :: origin, count
      type(subscript), intent(in) :: subscripts(*)
      type(c_ptr), value :: part
      type(c_ptr), intent(out) :: made
    end function

    integer(c_int) function c_reduce(reduction, x, dimensions, made) bind(c, name="blz_reduce")
      import
      integer(c_int), value :: reduction
      type(c_ptr), value :: x
      integer(c_int32_t), value :: dimensions
      type(c_ptr), intent(out) :: made
    end function

    integer(c_int) function c_matmul(a, b, made) bind(c, name="blz_matmul")
      import
      type(c_ptr), value :: a, b
      type(c_ptr), intent(out) :: made
    end function

    integer(c_int) function c_fft(x, dimensions, made) bind(c, name="blz_fft")
      import
      type(c_ptr), value :: x
      integer(c_int32_t), value :: dimensions
      type(c_ptr), intent(out) :: made
    end function

    integer(c_int) function c_ifft(x, dimensions, made) bind(c, name="blz_ifft")
      import
      type(c_ptr), value :: x
      integer(c_int32_t), value :: dimensions
      type(c_ptr), intent(out) :: made
    end function

    integer(c_int) function c_call(name, count, arguments, wanted, made) bind(c, name="blz_call")
      import
      character(kind=c_char), intent(in) :: name(*)
      integer(c_int), value :: count
      type(argument), intent(in) :: arguments(*)
      integer(c_int), value :: wanted
      type(c_ptr), intent(out) :: made
    end function

    integer(c_int64_t) function c_ticket_issue(x) bind(c, name="blz_ticket_issue")
      import
      type(c_ptr), value :: x
    end function

    pure type(c_ptr) function c_ticket_array(ticket) bind(c, name="blz_ticket_array")
      import
      integer(c_int64_t), value :: ticket
    end function

    pure integer(c_int64_t) function c_ticket_size(ticket, dimension) &
        bind(c, name="blz_ticket_size")
      import
      integer(c_int64_t), value :: ticket
      integer(c_int), value :: dimension
    end function

    subroutine c_ticket_cancel(ticket) bind(c, name="blz_ticket_cancel")
      import
      integer(c_int64_t), value :: ticket
    end subroutine

    integer(c_size_t) function c_strlen(text) bind(c, name="strlen")
      import
      type(c_ptr), value :: text
    end function
  end interface
end module

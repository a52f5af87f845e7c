! Blazer for Fortran 2008: lazy, fused arrays on CUDA, OpenCL and the CPU. This is the one module
! that a program uses.
module blazer
  use blazer_c, only: BLZ_OK, BLZ_ERR_ARGUMENT, BLZ_ERR_SIZE, BLZ_ERR_TYPE, BLZ_ERR_INDEX, &
                      BLZ_ERR_DOMAIN, BLZ_ERR_MEMORY, BLZ_ERR_LIMIT, BLZ_ERR_NO_DEVICE, &
                      BLZ_ERR_DEVICE, BLZ_ERR_UNSUPPORTED, BLZ_ERR_RESET, BLZ_ERR_INTERRUPTED, &
                      BLZ_ERR_WORKER, &
                      BLZ_DOUBLE, BLZ_SINGLE, BLZ_COMPLEX_DOUBLE, BLZ_COMPLEX_SINGLE, &
                      BLZ_LOGICAL, BLZ_INT8, BLZ_INT16, BLZ_INT32, BLZ_INT64, &
                      BLZ_STAT_LAUNCHES, BLZ_STAT_COMPILES, BLZ_STAT_BYTES_UPLOADED, &
                      BLZ_STAT_BYTES_DOWNLOADED, BLZ_STAT_BYTES_IN_USE, BLZ_STAT_BYTES_POOLED, &
                      BLZ_STAT_BYTES_PEAK
  use blazer_arrays, only: blz_array, blz_handle, blz_adopt, blz_status, blz_message, blz_free, &
                           blz_type
  use blazer_calls, only: blz_call, blz_none
  use blazer_functions, only: size, shape, reshape, transpose, merge, matmul, blz_fill, blz_rand, &
                              blz_randn, blz_seed, blz_cast, blz_solve, blz_fft, blz_ifft, &
                              blz_use, blz_wait, blz_stat
  use blazer_indexing, only: blz_section, blz_set
  use blazer_operands, only: blz_subscript, blz_whole, blz_span
  use blazer_overloads
  implicit none
end module

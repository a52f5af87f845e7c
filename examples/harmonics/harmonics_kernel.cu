// h(n, x, y) = mua(x, y) * cos (n * mua(x, y)) for n = 1 to N, with a thread for each element of h.
__global__ void harmonics(double *h, const double *mua, int N, long long count)
{
    const long long i = blockIdx.x * (long long)blockDim.x + threadIdx.x;

    if (i < count) {
        const double m = mua[i / N];
        const int n = i % N + 1;
        h[i] = m * cos(n * m);
    }
}

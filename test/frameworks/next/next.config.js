export default {
  // The browser reaches the API on the page's own origin.
  rewrites: () => [{ source: '/api/:path*', destination: `${process.env.API_URL}/api/:path*` }],
  // `npm run check` does this.
  typescript: { ignoreBuildErrors: true },
};

import type { ReactNode } from 'react';
import 'sluice-elements/dist/sluice.css';
import '../../public/app.css';

export const metadata = { title: 'Products', icons: 'data:,' };

export default function Layout({ children }: { children: ReactNode }) {
  return (
    <html lang="en">
      <body>{children}</body>
    </html>
  );
}

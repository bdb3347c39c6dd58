/**
 * Gives media that fills its host a natural size before it has one. The host then takes its size
 * from CSS as the media itself would, and its own attributes stay as the author wrote them.
 */
export function reserveSpace(media: HTMLElement, width?: number, height?: number): void {
  media.style.cssText =
    width && height
      ? `contain:size;contain-intrinsic-size:${width}px ${height}px;aspect-ratio:${width}/${height}`
      : width
        ? `width:${width}px;min-width:100%;max-width:100%`
        : height
          ? `height:${height}px;min-height:100%;max-height:100%`
          : '';
}
